package dev.pcmconsole.app.kit.submit;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a batch script from this machine. */
public final class ScriptFiles {
    /** A text area lays out all its text at once, so a longer one would freeze the window. */
    public static final int MOST_BYTES = 128 << 10;

    private ScriptFiles() {}

    /** Blocks. */
    static String read(Path file) throws SourceException {
        try (InputStream stream = Files.newInputStream(file)) {
            byte[] bytes = stream.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw SourceException.error(Message.of("submit.script.tooLarge", file.toString(), MOST_BYTES >> 10));
            }
            String script = TextFiles.decode(bytes).replaceAll("\r\n?", "\n");
            // A text area would drop them without a word.
            if (script.chars().anyMatch(c -> (c < ' ' && c != '\n' && c != '\t') || c == 0x7f)) {
                throw SourceException.error(Message.of("submit.script.controls", file.toString()));
            }
            return script;
        } catch (IOException e) {
            throw SourceException.error(TextFiles.explain(file, e));
        }
    }
}
