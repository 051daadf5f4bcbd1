package dev.pcmconsole.app.kit.ui;

import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/**
 * Swallows the repeats of a key that is held down. A key that opened or closed a dialog would otherwise go on to type
 * into, or press a button of, whatever has the focus next.
 */
final class HeldKey {
    private @Nullable KeyCode down;
    private boolean ignored;

    void ignoreRepeats() {
        ignored = down != null;
    }

    void filter(KeyEvent key) {
        if (key.getEventType() == KeyEvent.KEY_RELEASED) {
            if (key.getCode() == down) {
                down = null;
                ignored = false;
            }
        } else if (key.getEventType() == KeyEvent.KEY_PRESSED && key.getCode() != down) {
            if (!key.getCode().isModifierKey()) {
                down = key.getCode();
                ignored = false;
            }
        } else if (ignored) {
            key.consume();
        }
    }
}
