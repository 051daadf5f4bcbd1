package dev.pcmconsole.services.slurm.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.LogAccess;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.Programs;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** An output file that the operator's command prints whole at every reading. */
final class PrintedFile implements OutputFile {
    /** The path may name a device that never ends. */
    private static final long MOST_BYTES = 4L << 30;

    private static final Duration TIME_TO_COPY = Duration.ofMinutes(30);

    private final List<String> argv;
    private final Path folder;
    private final String path;
    private final Duration timeout;
    private volatile @Nullable Process running;

    private record Ended(int status, long bytes) {}

    private interface Sink {
        void take(InputStream output) throws IOException;
    }

    PrintedFile(LogAccess.Command command, String path, Duration timeout) throws SourceException {
        this.argv = LogCommandLine.of(command.argv(), path);
        this.folder = command.folder();
        this.path = path;
        this.timeout = timeout;
    }

    @Override
    public Window from(long place) throws SourceException {
        okio.Buffer tail = new okio.Buffer();
        long size = run(timeout, output -> {
            byte[] block = new byte[1 << 16];
            for (int count = output.read(block); count >= 0; count = output.read(block)) {
                tail.write(block, 0, count).skip(Math.max(0, tail.size() - WINDOW_BYTES));
            }
        });
        ByteString kept = tail.readByteString();
        int wanted = (int) Math.min(kept.size(), Math.max(0, size - place));
        return new Window(size - wanted, kept.substring(kept.size() - wanted));
    }

    @Override
    public void copyTo(Writer out) throws SourceException {
        run(TIME_TO_COPY, output -> new InputStreamReader(output, UTF_8).transferTo(out));
    }

    /** Each reading may log in to the cluster, so they are spaced out. */
    @Override
    public Duration rest() {
        return Duration.ofSeconds(5);
    }

    @Override
    public void abort() {
        Process process = running;
        if (process != null) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    /** Gives the number of bytes printed. */
    private long run(Duration limit, Sink sink) throws SourceException {
        Ended ended;
        try {
            ended = Programs.run(argv, folder, limit, (output, process) -> {
                running = process;
                Counted counted = new Counted(output);
                sink.take(counted);
                return new Ended(counted.bytes > MOST_BYTES ? 0 : process.waitFor(), counted.bytes);
            });
        } catch (TimeoutException e) {
            throw SourceException.error(Message.of("slurmlog.timeout", argv.get(0), path, limit));
        } catch (IOException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            throw SourceException.error(
                    Message.of("slurmlog.broken", argv.get(0), path, String.valueOf(cause.getMessage())));
        }
        if (ended.bytes() > MOST_BYTES) {
            throw SourceException.error(Message.of("slurmlog.endless", path, MOST_BYTES >> 30));
        }
        if (ended.status() != 0) {
            throw SourceException.error(Message.of("slurmlog.status", argv.get(0), path, ended.status()));
        }
        return ended.bytes();
    }

    /** Counts the bytes, and ends the stream once they pass the limit. */
    private static final class Counted extends FilterInputStream {
        private long bytes;

        Counted(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = bytes > MOST_BYTES ? -1 : super.read(into, offset, length);
            bytes += Math.max(0, count);
            return count;
        }
    }
}
