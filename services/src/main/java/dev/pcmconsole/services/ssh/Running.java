package dev.pcmconsole.services.ssh;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import java.io.IOException;
import java.io.InputStream;
import okio.Buffer;
import okio.BufferedSource;
import okio.ByteString;
import okio.ForwardingSource;
import okio.Okio;
import org.jspecify.annotations.Nullable;

/** A command whose output is still arriving. Its shell serves no other until this is closed. For one thread. */
public final class Running implements AutoCloseable {
    private static final int MOST_COLLECTED_BYTES = 16 << 20;

    private final Session session;
    private final Command command;
    private final BufferedSource stream;
    private final String mark;
    private final Runnable whenClosed;
    private final Section noise;
    private final Section printed;
    private final long began = System.nanoTime();

    private @Nullable Result result;
    private @Nullable ShellException failure;
    private boolean closed;

    Running(Session session, Command command, BufferedSource stream, String mark, Runnable whenClosed) {
        this.session = session;
        this.command = command;
        this.stream = stream;
        this.mark = mark;
        this.whenClosed = whenClosed;
        noise = new Section(stream, mark);
        printed = new Section(stream, mark);
    }

    /**
     * The standard output, to be asked for once. It ends only when the command has ended in time: an output that is cut
     * short throws a {@link ShellException} in place of its end.
     */
    public InputStream output() {
        return Okio.buffer(new ForwardingSource(printed) {
                    @Override
                    public long read(Buffer sink, long byteCount) throws ShellException {
                        return readOutput(sink, byteCount);
                    }
                })
                .inputStream();
    }

    /** Skips what is left of the output, and waits for the exit status. */
    public Result finish() throws ShellException {
        Buffer skipped = new Buffer();
        while (result == null || failure != null) {
            readOutput(skipped, Long.MAX_VALUE);
            skipped.clear();
        }
        return result;
    }

    /** Waits for the command to end, which keeps the log-in. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            finish();
        } catch (ShellException e) {
            // Whoever wanted the outcome has called finish.
        } finally {
            whenClosed.run();
        }
    }

    Result collect() throws ShellException {
        Buffer output = new Buffer();
        while (readOutput(output, Long.MAX_VALUE) >= 0) {
            if (output.size() > MOST_COLLECTED_BYTES) {
                throw ShellException.unanswered(
                        SourceState.ERROR,
                        Message.of("ssh.outputTooLarge", command.name(), MOST_COLLECTED_BYTES >> 20));
            }
        }
        Result end = finish();
        return new Result(end.exitCode(), output.readByteString(), end.errors());
    }

    private long readOutput(Buffer sink, long byteCount) throws ShellException {
        if (failure == null && result == null) {
            try {
                noise.first(0);
                long count = printed.read(sink, byteCount);
                if (count >= 0) {
                    return count;
                }
                result = Session.readEnd(stream, mark, ByteString.EMPTY);
                failure = wasEndedByTimeout(result) ? session.timedOut(command) : null;
            } catch (IOException e) {
                failure = session.broken(command, e);
            }
        }
        if (failure != null) {
            throw failure;
        }
        return -1;
    }

    /** These are the statuses of timeout(1), but a program may also give them by itself. */
    private boolean wasEndedByTimeout(Result end) {
        return (end.exitCode() == 124 || end.exitCode() == 137)
                && System.nanoTime() - began >= command.timeout().toNanos() * 0.99;
    }
}
