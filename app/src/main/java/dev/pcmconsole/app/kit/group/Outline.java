package dev.pcmconsole.app.kit.group;

import dev.pcmconsole.model.Row;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a table from top to bottom: its rows, or its headings and the rows of the open groups.
 *
 * @param lineOfRow by a row's position among those that pass the filter; -1 if its group is closed
 * @param groupOfRow by the same position; null if the table is not grouped
 * @param headings the line of each heading, by its key
 */
public record Outline(
        List<? extends Row> lines,
        IntUnaryOperator lineOfRow,
        IntFunction<@Nullable Group> groupOfRow,
        Map<String, Integer> headings) {

    public static Outline flat(List<? extends Row> rows) {
        return new Outline(rows, position -> position, position -> null, Map.of());
    }
}
