package dev.pcmconsole.services.system;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import okio.BufferedSource;
import okio.ByteString;
import okio.Okio;

/** Runs another program without a shell, with bounds on its time and its output. */
public final class Programs {
    private static final int LONGEST_LINE = 8192;
    private static final int LAST_ERRORS_MILLIS = 1000;

    private Programs() {}

    /** Where a program is on the PATH. Relative folders are passed over, since they depend on where the console started. */
    public static Optional<Path> find(String name, Map<String, String> environment) {
        // Windows spells the variable Path.
        String folders = environment.getOrDefault("PATH", environment.getOrDefault("Path", ""));
        return Arrays.stream(folders.split(File.pathSeparator))
                .flatMap(folder -> Stream.of(new File(folder, name), new File(folder, name + ".exe")))
                .filter(program -> program.isAbsolute() && program.isFile() && program.canExecute())
                .map(File::toPath)
                .findFirst();
    }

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
        return run(program.redirectError(ProcessBuilder.Redirect.DISCARD), timeout, upTo(outputLimit));
    }

    /** Also hands on each line of standard error, from another thread. The caller must mask what it shows of them. */
    public static Result run(ProcessBuilder program, Duration timeout, int outputLimit, Consumer<String> errors)
            throws IOException, TimeoutException {
        return run(program, timeout, (output, process) -> {
            Thread lines = Threads.named("program-errors").newThread(() -> readLines(process.getErrorStream(), errors));
            lines.start();
            Result result = upTo(outputLimit).read(output, process);
            if (result.exitCode() != 0) {
                // A child that the program left running may keep the stream open.
                lines.join(LAST_ERRORS_MILLIS);
            }
            return result;
        });
    }

    private static Reader<Result> upTo(int outputLimit) {
        return (output, process) -> {
            byte[] bytes = output.readNBytes(outputLimit);
            return new Result(bytes.length < outputLimit ? process.waitFor() : 0, ByteString.of(bytes));
        };
    }

    /**
     * Hands on each line, stripped, until the stream ends. Only the start of a very long line is handed on, since its rest
     * could be a secret without the name that betrays it.
     */
    public static void readLines(InputStream stream, Consumer<String> lines) {
        try (BufferedSource source = Okio.buffer(Okio.source(stream))) {
            boolean atStart = true;
            while (!source.exhausted()) {
                long end = source.indexOf((byte) '\n', 0, LONGEST_LINE);
                String piece = source.readUtf8(
                        end >= 0
                                ? end + 1
                                : Math.min(LONGEST_LINE, source.getBuffer().size()));
                if (atStart) {
                    lines.accept(piece.strip());
                }
                atStart = end >= 0;
            }
        } catch (IOException killed) {
            // The stream closes when the program is killed, and what came before has been handed on.
        }
    }

    /** The program is killed when the reader returns. Standard error is dropped, since it may hold a secret. */
    public static <T> T run(List<String> argv, Path folder, Duration timeout, Reader<T> reader)
            throws IOException, TimeoutException {
        return run(
                new ProcessBuilder(argv).directory(folder.toFile()).redirectError(ProcessBuilder.Redirect.DISCARD),
                timeout,
                reader);
    }

    private static <T> T run(ProcessBuilder program, Duration timeout, Reader<T> reader)
            throws IOException, TimeoutException {
        Process process = program.start();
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
