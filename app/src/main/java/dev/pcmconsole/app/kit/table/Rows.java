package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.group.Group;
import dev.pcmconsole.app.kit.group.Outline;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Row;
import java.util.Comparator;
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
 * @param list the rows that pass the filter, those of closed groups included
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
        ColumnSurvey survey,
        Outline outline) {
    /** Rows that no table draws, as the map has them. */
    public Rows(
            ScopedFleet fleet,
            int question,
            List<R> list,
            ToIntFunction<String> positions,
            int total,
            Map<Enum<?>, Integer> tabCounts,
            List<Shown> caveats) {
        this(fleet, question, list, positions, total, tabCounts, caveats, ColumnSurvey.NONE, Outline.flat(list));
    }

    /** The row's position in the list, or -1 if it has no line: the filter hides it, or its group is closed. */
    public int indexOf(@Nullable String key) {
        int position = key == null ? -1 : positions.applyAsInt(key);
        return position < 0 || outline.lineOfRow().applyAsInt(position) < 0 ? -1 : position;
    }

    /**
     * Those of the chosen rows that have a line now, from top to bottom. A row that the filter or a closed group hides is
     * never acted on, and a chosen heading does not stand for its rows.
     */
    public List<R> chosen(Selection selection) {
        return selection.keys().stream()
                .map(this::indexOf)
                .filter(index -> index >= 0)
                .sorted(Comparator.comparingInt(outline.lineOfRow()::applyAsInt))
                .map(list::get)
                .toList();
    }

    List<? extends Row> lines() {
        return outline.lines();
    }

    /** The line of a row or a heading, or -1. */
    int lineOf(@Nullable String key) {
        if (key == null) {
            return -1;
        }
        int position = positions.applyAsInt(key);
        return position < 0
                ? outline.headings().getOrDefault(key, -1)
                : outline.lineOfRow().applyAsInt(position);
    }

    /** The group of a row or a heading, if the table is grouped. */
    @Nullable
    Group groupOf(@Nullable String key) {
        int position = key == null ? -1 : positions.applyAsInt(key);
        if (position >= 0) {
            return outline.groupOfRow().apply(position);
        }
        return lineOf(key) < 0 ? null : (Group) lines().get(lineOf(key));
    }

    /** The keys of these lines. */
    Set<String> keysBetween(int from, int to) {
        return lines().subList(from, to).stream().map(Row::key).collect(Collectors.toSet());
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
