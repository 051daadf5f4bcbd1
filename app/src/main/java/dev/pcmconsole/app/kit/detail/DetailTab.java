package dev.pcmconsole.app.kit.detail;

import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.model.Row;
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

    /** It left the front, or the pane was closed. */
    default void hide() {}
}
