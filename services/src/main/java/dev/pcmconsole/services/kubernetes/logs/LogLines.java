package dev.pcmconsole.services.kubernetes.logs;

import dev.pcmconsole.services.source.Logs;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines of a log that wait to be shown. It takes off their timestamps, and uses those to resume without repeats. */
final class LogLines {
    private static final int MOST_CHARACTERS = 4 << 20;
    private static final Pattern STAMP = Pattern.compile("(\\d{4}-\\d\\d-\\d\\dT[\\d:.]+(?:Z|[+-]\\d\\d:\\d\\d)) ");

    private final Deque<String> waiting = new ArrayDeque<>();
    private int characters;
    private boolean skipped;
    private boolean any;
    private @Nullable Instant last;
    private boolean resuming;
    private boolean repeated;

    /** A line with its end, or a piece of a very long one. */
    synchronized void add(String line) {
        Matcher stamp = STAMP.matcher(line);
        Instant time = stamp.lookingAt() ? timeOf(stamp.group(1)) : null;
        if (time != null) {
            repeated = resuming && last != null && !time.isAfter(last);
            if (!repeated) {
                resuming = false;
                last = time;
            }
        }
        if (!repeated) {
            String text = time == null ? line : line.substring(stamp.end());
            waiting.add(text);
            characters += text.length();
            any = true;
            while (characters > MOST_CHARACTERS) {
                dropFirst();
            }
        }
    }

    synchronized void dropFirst() {
        characters -= waiting.remove().length();
        skipped = true;
    }

    synchronized int size() {
        return waiting.size();
    }

    /** What asks for the lines after those that were read. The server counts in whole seconds, so some come again. */
    synchronized Map<String, String> resume() {
        resuming = true;
        if (last != null) {
            return Map.of("sinceTime", last.truncatedTo(ChronoUnit.SECONDS).toString());
        }
        return any ? Map.of("tailLines", "0") : Map.of();
    }

    synchronized Logs.Chunk take() {
        Logs.Chunk chunk = new Logs.Chunk(String.join("", waiting), skipped, false, false);
        waiting.clear();
        characters = 0;
        skipped = false;
        return chunk;
    }

    private static @Nullable Instant timeOf(String text) {
        try {
            return Instant.parse(text);
        } catch (DateTimeException notOne) {
            return null;
        }
    }
}
