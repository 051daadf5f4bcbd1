package dev.pcmconsole.app.kit.logs;

import dev.pcmconsole.model.log.LogLine;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The lines that a viewer holds. Past its bound the oldest go, and a line in their place says how many. */
final class LogBuffer {
    static final int MOST_LINES = 200_000;
    private static final long MOST_CHARACTERS = 32_000_000;

    final ObservableList<LogLine> lines = FXCollections.observableArrayList();
    private final LongFunction<String> droppedWords;
    private final int mostLines;
    private long characters;
    private long dropped;
    private boolean endsOpen;

    LogBuffer(int mostLines, LongFunction<String> droppedWords) {
        this.mostLines = mostLines;
        this.droppedWords = droppedWords;
    }

    /** {@code open} is the line that is still being written, and takes the place of the last such. */
    void add(List<LogLine> whole, @Nullable LogLine open) {
        if (whole.isEmpty() && Objects.equals(open, endsOpen ? lines.get(lines.size() - 1) : null)) {
            return;
        }
        if (endsOpen) {
            characters -= lines.remove(lines.size() - 1).text().length();
        }
        List<LogLine> added =
                Stream.concat(whole.stream(), Stream.ofNullable(open)).toList();
        characters += added.stream().mapToLong(line -> line.text().length()).sum();
        endsOpen = open != null;
        lines.addAll(added);
        trim();
    }

    void clear() {
        lines.clear();
        characters = 0;
        dropped = 0;
        endsOpen = false;
    }

    /** What turns a position in the list into a number that stays with its line. */
    long offset() {
        return dropped == 0 ? 0 : dropped - 1;
    }

    private void trim() {
        int first = dropped == 0 ? 0 : 1;
        int end = first;
        while (lines.size() - end > mostLines || characters > MOST_CHARACTERS) {
            characters -= lines.get(end++).text().length();
        }
        if (end > first) {
            dropped += end - first;
            lines.remove(0, end - 1);
            lines.set(0, LogLine.gap(droppedWords.apply(dropped)));
        }
    }
}
