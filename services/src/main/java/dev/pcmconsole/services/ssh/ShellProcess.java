package dev.pcmconsole.services.ssh;

import dev.pcmconsole.services.system.Threads;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import okio.Buffer;
import okio.BufferedSource;
import okio.Okio;
import okio.Pipe;
import okio.Sink;
import okio.Source;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One running {@code ssh}, or a local bash. Other threads move its bytes, since neither reading nor writing a process's
 * pipe can be given a time limit.
 */
final class ShellProcess {
    private static final Logger LOG = LoggerFactory.getLogger(ShellProcess.class);
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(Threads.named("shell"));
    private static final int BUFFERED_BYTES = 256 << 10;

    private final Process process;
    private final Pipe pipe = new Pipe(BUFFERED_BYTES);
    private final BufferedSource output = Okio.buffer(pipe.source());
    private final ErrorLines errors = new ErrorLines();
    private volatile boolean ended;

    ShellProcess(ProcessBuilder program) throws IOException {
        process = program.start();
        Orphans.prevent(process);
        THREADS.execute(this::copyOutput);
        THREADS.execute(() -> errors.read(process.getErrorStream(), this::kill));
    }

    /** Sends a request. Its answer must have been read from the result within the limit. */
    BufferedSource send(String request, Duration limit) {
        output.timeout().deadline(limit.toNanos(), TimeUnit.NANOSECONDS);
        THREADS.execute(() -> {
            try {
                OutputStream input = process.getOutputStream();
                input.write(request.getBytes(StandardCharsets.UTF_8));
                input.flush();
            } catch (IOException e) {
                LOG.debug("The shell has ended, which the reader of its answer reports", e);
            }
        });
        return output;
    }

    ErrorLines errors() {
        return errors;
    }

    boolean isAlive() {
        return !ended && process.isAlive();
    }

    /** Runs once the process has ended, for whatever reason. */
    void whenEnded(Runnable action) {
        var unused = process.onExit().thenRun(action);
    }

    /** Does not block. Its children go too: the ssh of a jump host, the program that asks, or a local command. */
    void kill() {
        ended = true;
        pipe.cancel();
        List<ProcessHandle> children = process.descendants().toList();
        // Process.destroy would also close the streams, and lose the last lines of standard error.
        process.toHandle().destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    private void copyOutput() {
        try (Source from = Okio.source(process.getInputStream());
                Sink to = pipe.sink()) {
            Buffer piece = new Buffer();
            while (from.read(piece, BUFFERED_BYTES) >= 0) {
                to.write(piece, piece.size());
            }
        } catch (IOException e) {
            LOG.debug("The shell was ended", e);
        } finally {
            ended = true;
        }
    }
}
