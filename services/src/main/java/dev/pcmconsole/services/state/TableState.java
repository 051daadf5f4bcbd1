package dev.pcmconsole.services.state;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Buildable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How an operator left one table.
 *
 * @param order column ids from left to right; a column that is not named keeps its default place at the end
 * @param shown the columns whose visibility was changed
 * @param widths the columns that were resized by hand
 * @param group the id of what its rows are grouped by, or empty
 */
@Buildable
public record TableState(
        List<String> order,
        Map<String, Boolean> shown,
        Map<String, Double> widths,
        @Nullable String sort,
        boolean descending,
        String filter,
        List<String> savedFilters,
        String group) {
    public static final TableState DEFAULT = new TableState(List.of(), Map.of(), Map.of(), null, false, "", List.of());

    /** A program written for the release sets no group in the builder. */
    public TableState {
        group = requireNonNullElse(group, "");
    }

    /** The constructor of release 0.1.0. New code uses the builder. */
    public TableState(
            List<String> order,
            Map<String, Boolean> shown,
            Map<String, Double> widths,
            @Nullable String sort,
            boolean descending,
            String filter,
            List<String> savedFilters) {
        this(order, shown, widths, sort, descending, filter, savedFilters, "");
    }
}
