package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.secret.Redactor;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Wraps every call to a source, so that whatever goes wrong comes out as a {@link SourceException} with its secrets
 * masked.
 */
public final class SourceCalls {
    private static final Logger LOG = LoggerFactory.getLogger(SourceCalls.class);

    private SourceCalls() {}

    public interface Call<T> {
        T run() throws SourceException;
    }

    public static <T> T guarded(Redactor redactor, Call<T> call) throws SourceException {
        try {
            return call.run();
        } catch (SourceException e) {
            throw new SourceException(e.state(), redactor.message(e.reason()));
        } catch (RuntimeException | LinkageError | VirtualMachineError e) {
            StringWriter trace = new StringWriter();
            e.printStackTrace(new PrintWriter(trace));
            LOG.error("A source failed unexpectedly: {}", redactor.text(trace.toString()));
            throw SourceException.error(
                    Message.of("source.internal", e.getClass().getSimpleName()));
        }
    }
}
