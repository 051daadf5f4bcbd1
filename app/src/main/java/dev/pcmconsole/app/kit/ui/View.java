package dev.pcmconsole.app.kit.ui;

import dev.pcmconsole.model.Link;
import java.util.List;
import javafx.scene.Parent;
import org.jspecify.annotations.Nullable;

/** A page of the window. Only the one in front is given fleets. */
public interface View {
    Parent root();

    void show(ScopedFleet fleet);

    /** Goes to a row, or applies a filter. */
    default void open(Link link) {}

    /** Goes to a row of a table that no link can name, since its rows are not the fleet's. */
    default void choose(String key) {}

    /** Where it stands now, for Back. */
    default @Nullable Link place() {
        return null;
    }

    default void focusFilter() {}

    /** All the single keys that act on a row here, whether or not they apply to the chosen one. */
    default List<RowKey> rowKeys() {
        return List.of();
    }

    /** What can be started here now, for the search box. */
    default List<Offered> offered() {
        return List.of();
    }
}
