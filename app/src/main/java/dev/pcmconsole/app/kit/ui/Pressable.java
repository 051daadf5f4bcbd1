package dev.pcmconsole.app.kit.ui;

import javafx.scene.AccessibleRole;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;

/** Makes a whole box act as a button, for the pointer, the keyboard and a screen reader. */
public final class Pressable {
    private Pressable() {}

    public static void make(Region box, Runnable action) {
        box.getStyleClass().add("pressable");
        box.setFocusTraversable(true);
        box.setAccessibleRole(AccessibleRole.BUTTON);
        box.setOnMouseClicked(click -> action.run());
        box.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER || key.getCode() == KeyCode.SPACE) {
                action.run();
                key.consume();
            }
        });
    }
}
