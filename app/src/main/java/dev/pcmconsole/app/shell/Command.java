package dev.pcmconsole.app.shell;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.input.KeyCombination;

/** Something that the window can do, with its label and its keys declared once. */
record Command(String label, List<KeyCombination> keys, Runnable action) {
    static final KeyCombination SEARCH = KeyCombination.valueOf("Shortcut+K");

    static Command of(String label, Runnable action, String... keys) {
        return new Command(
                label, Arrays.stream(keys).map(KeyCombination::valueOf).toList(), action);
    }

    String keyText() {
        return keys.stream().map(KeyCombination::getDisplayText).collect(Collectors.joining(", "));
    }
}
