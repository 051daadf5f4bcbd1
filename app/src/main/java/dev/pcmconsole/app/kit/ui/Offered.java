package dev.pcmconsole.app.kit.ui;

import dev.pcmconsole.services.text.Printable;
import javafx.scene.control.MenuItem;
import org.jspecify.annotations.Nullable;

/** A button or menu item for the current selection. It is disabled if it has a refusal. */
public record Offered(
        String label,
        boolean destructive,
        @Nullable String refusal,
        Runnable start,
        @Nullable RowKey key) {
    public Offered(String label, boolean destructive, @Nullable String refusal, Runnable start) {
        this(label, destructive, refusal, start, null);
    }

    public MenuItem asMenuItem() {
        MenuItem item = Styled.menuItem(refusal == null ? label : label + "  —  " + Printable.line(refusal), start);
        item.setDisable(refusal != null);
        item.setAccelerator(key == null ? null : key.keys());
        return item;
    }
}
