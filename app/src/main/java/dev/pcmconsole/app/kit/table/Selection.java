package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.group.Group;
import dev.pcmconsole.model.Row;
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

    Selection toggled(String key) {
        Set<String> next = new HashSet<>(keys);
        if (!next.remove(key)) {
            next.add(key);
        }
        return next.isEmpty() ? NONE : new Selection(next, key, key);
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
