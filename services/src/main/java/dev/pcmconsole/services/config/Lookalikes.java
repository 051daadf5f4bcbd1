package dev.pcmconsole.services.config;

import dev.pcmconsole.model.Message;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds characters that look like YAML's colon or space but are plain text to it. They come from Chinese input methods
 * and from web pages, and YAML then complains of something else, often on another line.
 */
public final class Lookalikes {
    private static final Pattern QUOTED_OR_COMMENT = Pattern.compile("\"[^\"]*+\"|'[^']*+'|(?<!\\S)#.*");
    private static final String KEY = "(?:^[ -]*+|[{,] *+)[\\p{L}\\p{N}_./-]++ *+";
    private static final Pattern COLON = Pattern.compile(KEY + "：");

    /** In the indentation, after a dash, a bracket or a comma, or on either side of a key's colon. */
    private static final Pattern SPACE =
            Pattern.compile("(?:^[ -]*+|[{\\[,] *+|" + KEY + "(?=.:)|" + KEY + ":)([\\p{Z}\\u200B\\uFEFF&&[^ ]])");

    private Lookalikes() {}

    /** For a text that was refused: the first such character that stands where YAML's own belongs. */
    public static Optional<ConfigException> find(String text, Path file) {
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = QUOTED_OR_COMMENT.matcher(lines.get(i)).replaceAll("''");
            Matcher space = SPACE.matcher(line);
            if (space.find()) {
                String code = String.format("U+%04X", space.group(1).codePointAt(0));
                return Optional.of(ConfigException.atLine(file, i + 1L, Message.of("config.oddSpace", code)));
            }
            if (COLON.matcher(line).find()) {
                return Optional.of(ConfigException.atLine(file, i + 1L, Message.of("config.wideColon")));
            }
        }
        return Optional.empty();
    }
}
