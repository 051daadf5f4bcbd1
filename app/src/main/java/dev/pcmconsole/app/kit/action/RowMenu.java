package dev.pcmconsole.app.kit.action;

import dev.pcmconsole.app.kit.ui.RowKey;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.geometry.Point2D;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;

/** The context menu of the chosen rows, in a table or on a map. */
public final class RowMenu {
    private static final KeyCombination OPEN = KeyCombination.valueOf("Shift+F10");

    private final ContextMenu menu = new ContextMenu();
    private final Consumer<Runnable> whenDescribed;
    private final Supplier<List<MenuItem>> items;

    /** {@code whenDescribed} runs its argument once the items are those of the newest selection. */
    public RowMenu(Consumer<Runnable> whenDescribed, Supplier<List<MenuItem>> items, Supplier<List<RowKey>> keys) {
        this.whenDescribed = whenDescribed;
        this.items = items;
        // The key of an item goes on to the window, which acts on it as if the menu had not been open.
        menu.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (keys.get().stream().anyMatch(own -> own.keys().match(key))) {
                menu.hide();
            }
        });
    }

    public void attachTo(Region rows) {
        rows.setOnContextMenuRequested(event -> open(rows, new Point2D(event.getScreenX(), event.getScreenY())));
        rows.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (OPEN.match(key)) {
                open(rows, rows.localToScreen(rows.getWidth() / 3, rows.getHeight() / 3));
            }
        });
    }

    private void open(Region rows, Point2D corner) {
        whenDescribed.accept(() -> {
            menu.getItems().setAll(items.get());
            if (rows.getScene() != null && !menu.getItems().isEmpty()) {
                menu.show(rows.getScene().getWindow(), corner.getX(), corner.getY());
            }
        });
    }
}
