package dev.pcmconsole.app.kit.ui;

import java.util.List;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;

/** Makes tabs of toggle buttons. */
public final class Toggles {
    private Toggles() {}

    /** Exactly one stays selected, the first to begin with. */
    public static void exclusive(List<ToggleButton> buttons, Runnable onChange) {
        ToggleGroup group = new ToggleGroup();
        for (ToggleButton button : buttons) {
            button.setToggleGroup(group);
            button.setMnemonicParsing(false);
        }
        buttons.get(0).setSelected(true);
        group.selectedToggleProperty().addListener((property, old, now) -> {
            if (now == null) {
                old.setSelected(true);
            } else {
                onChange.run();
            }
        });
    }
}
