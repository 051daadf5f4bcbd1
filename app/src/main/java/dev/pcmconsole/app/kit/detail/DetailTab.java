package dev.pcmconsole.app.kit.detail;

import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.model.Row;
import java.util.Optional;
import javafx.scene.Node;

/** A tab of the detail pane beside the summary. It is told of a row only while it is in front. */
public interface DetailTab {
    String label();

    /** No I/O. */
    boolean offers(Row row);

    /** It gets all the room under the tabs, and scrolls by itself. */
    Node node();

    /** Called again at each refresh, with the same row or another. */
    void show(Row row, ScopedFleet fleet);

    /** The single key that brings it to the front. */
    default Optional<String> key() {
        return Optional.empty();
    }

    /** Whether it can leave the pane for the bottom half of the view. */
    default boolean docks() {
        return false;
    }

    /** It left the front, or the pane was closed. */
    default void hide() {}
}
