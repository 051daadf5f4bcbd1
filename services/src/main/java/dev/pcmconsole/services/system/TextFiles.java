package dev.pcmconsole.services.system;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Decodes the files that people write, and says why a file could not be used. */
public final class TextFiles {
    private TextFiles() {}

    /** Decodes UTF-8, or UTF-16 that has a byte order mark. Anything else is refused, so that no setting is misread. */
    public static String decode(byte[] bytes) throws CharacterCodingException {
        StringWriter text = new StringWriter();
        try (Reader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
            reader.transferTo(text);
        } catch (IOException malformed) {
            throw new CharacterCodingException();
        }
        // UTF-16 without a mark passes for UTF-8 in which every other character is zero.
        if (text.toString().contains("\0")) {
            throw new CharacterCodingException();
        }
        return text.toString();
    }

    public static Message explain(Path file, IOException failure) {
        String name = file.toString();
        if (failure instanceof NoSuchFileException) {
            return Message.of("source.file.missing", name);
        }
        if (failure instanceof AccessDeniedException) {
            return Message.of("source.file.denied", name);
        }
        if (failure instanceof CharacterCodingException) {
            return Message.of("source.file.encoding", name);
        }
        String cause = failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
        return Message.of(
                "source.file.failed",
                name,
                requireNonNullElse(cause, failure.getClass().getSimpleName()));
    }
}
