package dev.pcmconsole.app.kit.logs;

import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.log.LogLine;
import dev.pcmconsole.services.text.Texts;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javafx.beans.InvalidationListener;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Finds the lines that hold a text, in any letter case, in the background, and steps through them. */
final class LogFinder {
    private record Found(String query, List<Long> numbers) {}

    final StringProperty query = new SimpleStringProperty("");
    final StringProperty count = new SimpleStringProperty("");
    private final LogBuffer buffer;
    private final Texts texts;
    private final IntConsumer reveal;
    private final LatestJob<Found> latest;
    private Found found = new Found("", List.of());
    private long current = -1;

    /** {@code reveal} is given a position in the buffer's list. */
    LogFinder(LogBuffer buffer, ViewContext context, IntConsumer reveal) {
        this.buffer = buffer;
        this.reveal = reveal;
        texts = context.texts();
        latest = new LatestJob<>(context.background(), this::receive);
        query.addListener((property, old, now) -> search());
        buffer.lines.addListener((InvalidationListener) changed -> {
            if (!query.get().isEmpty()) {
                context.background().onFx(this::search);
            }
        });
    }

    /** The first place of a text in a line from {@code from} on, or -1. */
    static int indexOf(String line, String wanted, int from) {
        if (wanted.isEmpty()) {
            return -1;
        }
        char first = folded(wanted.charAt(0));
        for (int at = from, last = line.length() - wanted.length(); at <= last; at++) {
            // Most places differ in their first letter, which is far cheaper to compare than a region.
            if (folded(line.charAt(at)) == first && line.regionMatches(true, at, wanted, 0, wanted.length())) {
                return at;
            }
        }
        return -1;
    }

    private static char folded(char letter) {
        return letter < 128 ? (char) (letter | ' ') : Character.toLowerCase(Character.toUpperCase(letter));
    }

    /** Goes to the next or the previous match, round the ends. */
    void step(int direction) {
        List<Long> numbers = found.numbers();
        if (!numbers.isEmpty()) {
            int at = Collections.binarySearch(numbers, current);
            current = numbers.get(at < 0 ? numbers.size() - 1 : Math.floorMod(at + direction, numbers.size()));
            reveal.accept((int) Math.max(0, current - buffer.offset()));
        }
        tell();
    }

    private void search() {
        String wanted = query.get();
        LogLine[] lines = wanted.isEmpty() ? new LogLine[0] : buffer.lines.toArray(LogLine[]::new);
        long offset = buffer.offset();
        latest.submit(() -> new Found(
                wanted,
                IntStream.range(0, lines.length)
                        .filter(index -> !lines[index].gap() && indexOf(lines[index].text(), wanted, 0) >= 0)
                        .mapToObj(index -> index + offset)
                        .toList()));
    }

    /** A new search starts at the newest match, since that is what a log is opened for. */
    private void receive(Found next) {
        boolean another = !next.query().equals(found.query());
        found = next;
        if (another) {
            current = -1;
            step(0);
        }
        tell();
    }

    private void tell() {
        int at = Collections.binarySearch(found.numbers(), current);
        count.set(
                found.query().isEmpty()
                        ? ""
                        : texts.get(
                                "table.rowsOf",
                                Math.max(0, at + 1),
                                found.numbers().size()));
    }
}
