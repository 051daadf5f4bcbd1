package dev.pcmconsole.services.slurm.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.LogAccess;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.TextFiles;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Objects;
import okio.ByteString;

/** An output file behind a mount. A job's owner chose its path, so it must be a plain file that lies inside the mount. */
record MountedFile(LogAccess.Mount mount, String path) implements OutputFile {
    @Override
    public Window from(long place) throws SourceException {
        try (SeekableByteChannel file = open()) {
            long size = file.size();
            long start = Math.max(Math.min(place, size), size - WINDOW_BYTES);
            return new Window(
                    start,
                    ByteString.of(Channels.newInputStream(file.position(start)).readNBytes((int) (size - start))));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    @Override
    public void copyTo(Writer out) throws SourceException, IOException {
        try (Reader text = new InputStreamReader(Channels.newInputStream(open()), UTF_8)) {
            text.transferTo(out);
        }
    }

    @Override
    public Duration rest() {
        return Duration.ofSeconds(1);
    }

    private SeekableByteChannel open() throws SourceException {
        Path named = local();
        try {
            Path real = named.toRealPath();
            if (!real.startsWith(mount.local().toRealPath())) {
                throw outside();
            }
            // Opening a pipe would block, and a device may never end.
            BasicFileAttributes before =
                    Files.readAttributes(real, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (!before.isRegularFile()) {
                throw SourceException.error(Message.of("slurmlog.notFile", path));
            }
            SeekableByteChannel file = Files.newByteChannel(real, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS);
            if (!stillThere(real, before)) {
                file.close();
                throw outside();
            }
            return file;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** The owner may have swapped a folder for a link while the file was being opened. */
    private static boolean stillThere(Path real, BasicFileAttributes before) {
        try {
            return real.toRealPath().equals(real)
                    && Objects.equals(
                            before.fileKey(),
                            Files.readAttributes(real, BasicFileAttributes.class)
                                    .fileKey());
        } catch (IOException gone) {
            return false;
        }
    }

    private Path local() throws SourceException {
        String tidy = path.replaceAll("/+", "/");
        if (!tidy.startsWith(mount.remote())) {
            throw outside();
        }
        try {
            Path local = mount.local().resolve(tidy.substring(mount.remote().length()));
            if (!local.normalize().startsWith(mount.local().normalize())) {
                throw outside();
            }
            return local;
        } catch (InvalidPathException e) {
            throw SourceException.error(Message.of("source.file.failed", path, e.getReason()));
        }
    }

    private SourceException outside() {
        return SourceException.error(Message.of("slurmlog.outside", path, mount.remote()));
    }

    private SourceException unreadable(IOException failure) {
        return SourceException.error(
                failure instanceof NoSuchFileException
                        ? Message.of("slurmlog.missing", path, mount.local().toString())
                        : Message.of("slurmlog.unreadable", path, TextFiles.explain(mount.local(), failure)));
    }
}
