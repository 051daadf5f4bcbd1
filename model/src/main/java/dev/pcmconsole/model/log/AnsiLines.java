package dev.pcmconsole.model.log;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a terminal's output into lines. Colours are kept, and every other escape sequence is dropped. */
public final class AnsiLines {
    /** A longer line is broken, so that one without an end cannot fill the memory or stall the drawing. */
    static final int LONGEST = 4000;

    private static final char ESCAPE = 0x1B;
    private static final int LONGEST_SEQUENCE = 512;
    private static final Pattern SEQUENCE =
            Pattern.compile("\\e(?:\\[([0-?]*+)[ -/]*+([@-~])|\\][^\\a\\e\\n]*+(?:\\a|\\e\\\\)|[ -/]*+[0-Z\\\\^-~])");

    private final UnaryOperator<String> masking;
    private final StringBuilder text = new StringBuilder();
    private final List<LogLine.Span> spans = new ArrayList<>();
    private String unfinished = "";
    private int colour = -1;
    private boolean bold;
    private boolean returned;

    /** Each line passes through {@code masking} once it is whole, so a secret that came in two pieces is seen. */
    public AnsiLines(UnaryOperator<String> masking) {
        this.masking = masking;
    }

    /** The lines that this piece completes. */
    public List<LogLine> add(String piece) {
        String input = unfinished + piece;
        unfinished = "";
        List<LogLine> lines = new ArrayList<>();
        Matcher sequence = SEQUENCE.matcher(input);
        int at = 0;
        while (at < input.length()) {
            char next = input.charAt(at++);
            if (next != ESCAPE) {
                put(next, lines);
            } else if (sequence.region(at - 1, Math.min(input.length(), at + LONGEST_SEQUENCE))
                    .lookingAt()) {
                at = sequence.end();
                if ("m".equals(sequence.group(2))) {
                    restyle(sequence.group(1));
                }
            } else if (sequence.hitEnd() && sequence.regionEnd() == input.length()) {
                unfinished = input.substring(at - 1);
                break;
            }
        }
        return lines;
    }

    /** The line that is still being written, such as a progress bar. */
    public Optional<LogLine> open() {
        return text.length() == 0 ? Optional.empty() : Optional.of(line());
    }

    private void put(char next, List<LogLine> lines) {
        if (next == '\n') {
            lines.add(line());
            clear();
        } else if (next == '\r') {
            returned = true;
        } else if (next == '\t' || !Character.isISOControl(next)) {
            if (returned) {
                clear();
            } else if (text.length() >= LONGEST
                    && (next == ' ' || text.length() >= 2 * LONGEST)
                    && !Character.isLowSurrogate(next)) {
                lines.add(line());
                clear();
            }
            text.append(next == '\t' ? " ".repeat(8 - text.length() % 8) : next);
        }
    }

    private LogLine line() {
        String written = text.toString();
        String masked = masking.apply(written);
        // Masking changes the length of the text, so the colour positions no longer fit it.
        return new LogLine(masked, masked.equals(written) ? List.copyOf(spans) : List.of(), false);
    }

    private void clear() {
        text.setLength(0);
        spans.clear();
        returned = false;
        if (colour >= 0 || bold) {
            spans.add(new LogLine.Span(0, colour, bold));
        }
    }

    private void restyle(String parameters) {
        int[] codes = Arrays.stream(parameters.split("[;:]", -1))
                .mapToInt(code -> code.matches("\\d{1,3}") ? Integer.parseInt(code) : code.isEmpty() ? 0 : -1)
                .toArray();
        int at = 0;
        while (at < codes.length) {
            at += apply(codes, at);
        }
        spans.removeIf(span -> span.from() == text.length());
        spans.add(new LogLine.Span(text.length(), colour, bold));
    }

    /** Returns how many codes it took. Backgrounds are left out, and rich colours become the nearest of the eight. */
    private int apply(int[] codes, int at) {
        int code = codes[at];
        if (code == 38 || code == 48) {
            boolean indexed = at + 2 < codes.length && codes[at + 1] == 5;
            boolean direct = at + 4 < codes.length && codes[at + 1] == 2;
            if (code == 38 && indexed) {
                colour = nearest(codes[at + 2]);
            } else if (code == 38 && direct) {
                colour = nearest(codes[at + 2], codes[at + 3], codes[at + 4]);
            }
            return indexed ? 3 : direct ? 5 : codes.length;
        }
        if (code == 0 || code == 39) {
            colour = -1;
        } else if ((code >= 30 && code <= 37) || (code >= 90 && code <= 97)) {
            colour = code % 10;
        }
        bold = code == 1 || (bold && code != 0 && code != 22);
        return 1;
    }

    private static int nearest(int index) {
        int cube = index - 16;
        return index < 16 ? index % 8 : index > 231 ? 0 : nearest(cube / 36, cube / 6 % 6, cube % 6);
    }

    private static int nearest(int red, int green, int blue) {
        int half = Math.max(red, Math.max(green, blue)) / 2;
        return (red > half ? 1 : 0) | (green > half ? 2 : 0) | (blue > half ? 4 : 0);
    }
}
