package dev.pcmconsole.app.kit.ui;

import javafx.scene.input.KeyCombination;

/** A key that acts on the chosen rows, with what the list of keys calls it. */
public record RowKey(String label, KeyCombination keys, Runnable press) {
    /** {@code keys} is written as in {@code Shift+X}. */
    public static RowKey of(String label, String keys, Runnable press) {
        return new RowKey(label, KeyCombination.valueOf(keys), press);
    }

    /** The key as it is printed. JavaFX has only a symbol for Delete, which the font lacks. */
    public String keyText() {
        return keys.getName().equals("Delete") ? "Delete" : keys.getDisplayText();
    }
}
