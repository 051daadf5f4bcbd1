package dev.pcmconsole.services.system;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import okio.ByteString;

/** Runs another program without a shell, with bounds on its time and its output. */
public final class Programs {
    private Programs() {}

    public record Result(int exitCode, ByteString output) {}

    /** Consumes what a program prints, on a thread of its own. */
    public interface Reader<T> {
        T read(InputStream output, Process process) throws IOException, InterruptedException;
    }

    public static Result run(List<String> argv, Path folder, Duration timeout, int outputLimit)
            throws IOException, TimeoutException {
        return run(new ProcessBuilder(argv).directory(folder.toFile()), timeout, outputLimit);
    }

    public static Result run(ProcessBuilder program, Duration timeout, int outputLimit)
            throws IOException, TimeoutException {
        return run(program, timeout, (output, process) -> {
            byte[] bytes = output.readNBytes(outputLimit);
            return new Result(bytes.length < outputLimit ? process.waitFor() : 0, ByteString.of(bytes));
        });
    }

    /** The program is killed when the reader returns. Standard error is dropped, since it may hold a secret. */
    public static <T> T run(List<String> argv, Path folder, Duration timeout, Reader<T> reader)
            throws IOException, TimeoutException {
        return run(new ProcessBuilder(argv).directory(folder.toFile()), timeout, reader);
    }

    private static <T> T run(ProcessBuilder program, Duration timeout, Reader<T> reader)
            throws IOException, TimeoutException {
        Process process = program.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        try {
            process.getOutputStream().close();
            FutureTask<T> reading = new FutureTask<>(() -> {
                try (InputStream output = process.getInputStream()) {
                    return reader.read(output, process);
                }
            });
            Threads.named("program").newThread(reading).start();
            return reading.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }
}
