package dev.pcmconsole.app.cli;

import dev.pcmconsole.model.Names;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A stream that remembers its first failure and drops the rest, so that a command can still end with its status. */
final class GuardedOutput extends OutputStream {
    private final OutputStream target;
    private @Nullable IOException failure;

    GuardedOutput(OutputStream target) {
        this.target = target;
    }

    @Override
    public void write(int next) {
        write(new byte[] {(byte) next}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            if (failure == null) {
                target.write(bytes, offset, length);
                target.flush();
            }
        } catch (IOException e) {
            failure = e;
        }
    }

    /** Why output was lost, if it was. A pipe that its reader closed early, as {@code head} does, does not count. */
    Optional<String> loss() {
        return Optional.ofNullable(failure)
                .map(e -> String.valueOf(e.getMessage()))
                .filter(cause -> !Names.lower(cause).contains("pipe") && !cause.equals(closedPipeMessage()));
    }

    /**
     * Java reports a closed pipe only by the system's translated message, so we learn that message by breaking a pipe
     * of our own.
     */
    private static @Nullable String closedPipeMessage() {
        try {
            Pipe pipe = Pipe.open();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                pipe.source().close();
                sink.write(ByteBuffer.allocate(1));
            }
            return null;
        } catch (IOException e) {
            return e.getMessage();
        }
    }
}
