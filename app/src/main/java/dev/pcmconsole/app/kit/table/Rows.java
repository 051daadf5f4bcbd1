package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Row;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table's content after scope, tab, filter and sort.
 *
 * @param question changes when the operator asks for other rows, and stays the same through a refresh
 * @param total how many rows the tab has before the filter
 * @param tabCounts how many rows each tab has before the filter
 * @param caveats what the table leaves out or holds only from earlier
 */
public record Rows<R extends Row>(
        ScopedFleet fleet,
        int question,
        List<R> list,
        ToIntFunction<String> positions,
        int total,
        Map<Enum<?>, Integer> tabCounts,
        List<Shown> caveats,
        ColumnSurvey survey) {
    /** Rows that no table draws, as the map has them. */
    public Rows(
            ScopedFleet fleet,
            int question,
            List<R> list,
            ToIntFunction<String> positions,
            int total,
            Map<Enum<?>, Integer> tabCounts,
            List<Shown> caveats) {
        this(fleet, question, list, positions, total, tabCounts, caveats, ColumnSurvey.NONE);
    }

    /** The row's position, or -1. */
    public int indexOf(@Nullable String key) {
        return key == null ? -1 : positions.applyAsInt(key);
    }

    /** Those of the chosen rows that are in the table now. A row that the filter hides is never acted on. */
    public List<R> chosen(Selection selection) {
        return selection.keys().stream()
                .mapToInt(this::indexOf)
                .filter(index -> index >= 0)
                .sorted()
                .mapToObj(list::get)
                .toList();
    }

    Set<String> keysBetween(int from, int to) {
        return list.subList(from, to).stream().map(Row::key).collect(Collectors.toSet());
    }

    /**
     * By identity, because a JavaFX property compares its old and new values, and comparing records would visit every
     * row.
     */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }
}
