package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.ui.Shown;
import java.util.Comparator;
import java.util.function.Function;

/**
 * A column of a table.
 *
 * @param id names it in the remembered state, and its heading in the bundle
 * @param order gives the ascending or the descending order
 * @param priority as the table narrows, the column with the highest number gives way first
 * @param ticks it shows an age, and so is drawn again every second
 */
public record Column<R>(
        String id,
        double width,
        boolean numeric,
        boolean visible,
        int priority,
        boolean ticks,
        Function<R, Shown> content,
        Function<Boolean, Comparator<R>> order) {

    Column<R> withPriority(int place) {
        return new Column<>(id, width, numeric, visible, place, ticks, content, order);
    }

    /** Long ids tend to differ only at their ends, but a waiting array, such as 812_[4-99%4], at its start. */
    boolean keepsEndOf(Shown shown) {
        return id.equals("id") && !shown.text().endsWith("]");
    }
}
