package dev.pcmconsole.services.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Replaces a file so that a reader, or a crash, finds either all of the old content or all of the new. */
public final class AtomicFiles {
    private AtomicFiles() {}

    /** Writes a file's text. */
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    public static void write(Path file, byte[] utf8) throws IOException {
        write(file, out -> out.write(new String(utf8, UTF_8)));
    }

    /** The new file is UTF-8, and can be read by its owner alone. */
    public static void write(Path file, Content content) throws IOException {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        Files.createDirectories(folder);
        Path draft = Files.createTempFile(folder, "." + file.getFileName(), ".tmp");
        try {
            try (FileOutputStream stream = new FileOutputStream(draft.toFile());
                    Writer out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8))) {
                content.writeTo(out);
                out.flush();
                stream.getFD().sync();
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
