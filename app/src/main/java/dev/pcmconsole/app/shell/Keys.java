package dev.pcmconsole.app.shell;

import dev.pcmconsole.app.kit.ui.Dialogs;
import java.util.List;
import java.util.Map;
import javafx.scene.Scene;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;

/**
 * The window's keyboard shortcuts. They are event filters and not accelerators, because a focused table would consume
 * some of these keys first.
 */
final class Keys {
    private Keys() {}

    /** {@code typed} are single characters, which count only outside a text field. */
    static void bind(Scene scene, Dialogs dialogs, List<Command> commands, Map<String, Runnable> typed, Runnable back) {
        scene.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            boolean movesCaret = key.isAltDown() && key.getTarget() instanceof TextInputControl;
            commands.stream()
                    .filter(command -> !dialogs.isOpen()
                            && !movesCaret
                            && command.keys().stream().anyMatch(keys -> keys.match(key)))
                    .findFirst()
                    .ifPresent(command -> {
                        command.action().run();
                        key.consume();
                    });
        });
        scene.addEventFilter(KeyEvent.KEY_TYPED, key -> {
            Runnable action = typed.get(key.getCharacter());
            if (action != null && !dialogs.isOpen() && !(key.getTarget() instanceof TextInputControl)) {
                action.run();
                key.consume();
            }
        });
        scene.addEventFilter(MouseEvent.MOUSE_CLICKED, click -> {
            if (click.getButton() == MouseButton.BACK && !dialogs.isOpen()) {
                back.run();
            }
        });
    }
}
