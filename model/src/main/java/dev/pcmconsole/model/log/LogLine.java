package dev.pcmconsole.model.log;

import java.util.List;

/**
 * One line of a log, without its escape sequences.
 *
 * @param spans where its colour changes; empty for a plain line
 * @param gap it stands for text that is not shown, and is not the program's own
 */
public record LogLine(String text, List<Span> spans, boolean gap) {
    /** The colour of a run that starts at {@code from}: 0 to 7 as in ANSI, or -1 for the usual one. */
    public record Span(int from, int colour, boolean bold) {}

    public static LogLine plain(String text) {
        return new LogLine(text, List.of(), false);
    }

    public static LogLine gap(String words) {
        return new LogLine(words, List.of(), true);
    }
}
