package dev.pcmconsole.app.table;

import dev.pcmconsole.model.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps a table's rows sorted from one fleet to the next, so that a keystroke only has to filter them. */
final class Ordering<R extends Row> {
    private List<R> given = List.of();
    private List<R> sorted = List.of();
    private TableModel.@Nullable Sort sort;

    /** {@code order} is that of {@code chosen}. */
    @SuppressWarnings("ReferenceEquality")
    synchronized List<R> of(List<R> rows, TableModel.@Nullable Sort chosen, Comparator<R> order) {
        boolean sameOrder = Objects.equals(chosen, sort);
        if (rows != given || !sameOrder) {
            List<R> next = sameOrder ? inLastOrder(rows) : new ArrayList<>(rows);
            next.sort(order);
            sorted = next;
            given = rows;
            sort = chosen;
        }
        return sorted;
    }

    /** Few rows move between two fleets, and sorting what is nearly sorted takes a tenth of the comparisons. */
    private List<R> inLastOrder(List<R> rows) {
        Map<String, R> unplaced = new LinkedHashMap<>(rows.size() * 2);
        List<R> next = new ArrayList<>(rows.size());
        for (R row : rows) {
            if (unplaced.putIfAbsent(row.key(), row) != null) {
                next.add(row);
            }
        }
        for (R old : sorted) {
            R row = unplaced.remove(old.key());
            if (row != null) {
                next.add(row);
            }
        }
        next.addAll(unplaced.values());
        return next;
    }
}
