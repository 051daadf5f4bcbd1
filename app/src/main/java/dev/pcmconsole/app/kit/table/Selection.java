package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.group.Group;
import dev.pcmconsole.model.Row;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The chosen rows, by key, so that no refresh can move the choice to another row.
 *
 * @param lead the row that the keyboard and the detail pane are on
 * @param anchor where a range starts
 */
public record Selection(
        Set<String> keys, @Nullable String lead, @Nullable String anchor) {
    public static final Selection NONE = new Selection(Set.of(), null, null);

    public static Selection of(String key) {
        return new Selection(Set.of(key), key, key);
    }

    /** The lead never stays on a row that is taken out, or the detail pane would show one that no action applies to. */
    Selection toggled(String key, Rows<?> rows) {
        Set<String> next = new HashSet<>(keys);
        if (next.add(key)) {
            return new Selection(next, key, key);
        }
        next.remove(key);
        int from = rows.lineOf(lead);
        return next.stream()
                .min(Comparator.comparing((String other) -> rows.indexOf(other) < 0)
                        .thenComparingInt(other -> Math.abs(rows.lineOf(other) - from)))
                .map(nearest -> new Selection(next, nearest, nearest))
                .orElse(NONE);
    }

    Selection extendedTo(int index, Rows<?> rows) {
        int start = rows.lineOf(anchor);
        String key = rows.lines().get(index).key();
        if (start < 0) {
            return of(key);
        }
        return new Selection(rows.keysBetween(Math.min(start, index), Math.max(start, index) + 1), key, anchor);
    }

    /** The lead moves to a row if it is not on one, since only a row has a detail pane with actions. */
    Selection all(Rows<?> rows) {
        List<? extends Row> lines = rows.lines();
        if (lines.isEmpty()) {
            return this;
        }
        String next = rows.indexOf(lead) >= 0
                ? lead
                : lines.stream()
                        .filter(line -> !(line instanceof Group))
                        .map(Row::key)
                        .findFirst()
                        .orElse(lines.get(0).key());
        return new Selection(rows.keysBetween(0, lines.size()), next, anchor);
    }
}
