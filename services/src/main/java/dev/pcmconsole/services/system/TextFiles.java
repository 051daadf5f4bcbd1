package dev.pcmconsole.services.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads text as editors and shells on every platform save it. */
public final class TextFiles {
    private TextFiles() {}

    /** Decodes UTF-8 or UTF-16, with or without a byte order mark. */
    public static String decode(byte[] bytes) throws CharacterCodingException {
        String text =
                charsetOf(bytes).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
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

    private static Charset charsetOf(byte[] bytes) {
        if (bytes.length < 2) {
            return UTF_8;
        }
        if ((bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE) || bytes[1] == 0) {
            return StandardCharsets.UTF_16LE;
        }
        boolean bigEndian = (bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF) || bytes[0] == 0;
        return bigEndian ? StandardCharsets.UTF_16BE : UTF_8;
    }
}
