package dev.pcmconsole.app.shell;

import dev.pcmconsole.app.kit.ui.Dialogs;
import dev.pcmconsole.app.kit.ui.RowKey;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javafx.event.Event;
import javafx.event.EventHandler;
import javafx.event.EventType;
import javafx.scene.Scene;
import javafx.scene.control.ComboBoxBase;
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

    /** {@code typed} are single characters. They and the row keys count only outside a field. */
    static void bind(
            Scene scene,
            Dialogs dialogs,
            List<Command> commands,
            Map<String, Runnable> typed,
            Supplier<List<RowKey>> rowKeys,
            Runnable back) {
        // On the root and not the scene, so that it comes after the filter that drops a held key's repeats.
        scene.getRoot().addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (!key.isConsumed()
                    && !dialogs.isOpen()
                    && !inField(key)
                    && !key.getCode().isNavigationKey()) {
                rowKeys.get().stream()
                        .filter(own -> own.keys().match(key))
                        .findFirst()
                        .ifPresent(own -> {
                            dialogs.ignoreRepeats();
                            own.press().run();
                            key.consume();
                        });
            }
        });
        filter(scene, KeyEvent.KEY_PRESSED, key -> {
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
        filter(scene, KeyEvent.KEY_TYPED, key -> {
            Runnable action = typed.get(key.getCharacter());
            if (action != null && !dialogs.isOpen() && !(key.getTarget() instanceof TextInputControl)) {
                action.run();
                key.consume();
            }
        });
        filter(scene, MouseEvent.MOUSE_CLICKED, click -> {
            if (click.getButton() == MouseButton.BACK && !dialogs.isOpen()) {
                back.run();
            }
        });
    }

    /** The scene outlives the content, which a change of language makes anew, so the filter goes with the present root. */
    private static <E extends Event> void filter(Scene scene, EventType<E> type, EventHandler<E> filter) {
        scene.addEventFilter(type, filter);
        scene.getRoot().sceneProperty().addListener((property, old, now) -> scene.removeEventFilter(type, filter));
    }

    private static boolean inField(KeyEvent key) {
        return key.getTarget() instanceof TextInputControl || key.getTarget() instanceof ComboBoxBase;
    }
}
