package dev.pcmconsole.services.kubernetes.api;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.http.Reply;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The API server's own "no", with its status code and its words. */
public final class Refusal extends SourceException {
    private static final long serialVersionUID = 1;

    private final int code;

    public Refusal(int code, String words) {
        super(
                code == 401 || code == 403 ? SourceState.UNAUTHORIZED : SourceState.ERROR,
                code == 401
                        ? Message.of("kubernetes.unauthorized")
                        : Message.of("kubernetes.refused", code, Masking.excerpt(words)));
        this.code = code;
    }

    /** Passes a good reply on. */
    public static Reply unless(Reply reply) throws IOException, SourceException {
        if (reply.successful()) {
            return reply;
        }
        if (reply.isJson()) {
            throw new Refusal(reply.status(), reply.tree().path("message").asText());
        }
        // A path that no API serves gets a plain 404, and a proxy's page is told apart by its markup.
        if (reply.status() >= 400 && !reply.excerpt().startsWith("<")) {
            throw new Refusal(reply.status(), reply.excerpt());
        }
        throw reply.unexpected();
    }

    public static boolean is(@Nullable SourceException failure, int code) {
        return failure instanceof Refusal refusal && refusal.code == code;
    }

    public int code() {
        return code;
    }
}
