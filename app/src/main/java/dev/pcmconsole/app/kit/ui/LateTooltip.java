package dev.pcmconsole.app.kit.ui;

import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** A tooltip that is made only when the pointer comes, since each has a scene of its own to build and style. */
final class LateTooltip {
    private final Node node;
    private String text = "";
    private @Nullable Tooltip made;

    private LateTooltip(Node node) {
        this.node = node;
        node.addEventHandler(MouseEvent.MOUSE_ENTERED, entered -> update());
    }

    static void set(Node node, String text) {
        LateTooltip tip =
                (LateTooltip) node.getProperties().computeIfAbsent(LateTooltip.class, key -> new LateTooltip(node));
        tip.text = text;
        node.setAccessibleHelp(text.isEmpty() ? null : text);
        if (node.isHover()) {
            tip.update();
        }
    }

    private void update() {
        if (text.isEmpty()) {
            Tooltip.uninstall(node, made);
            made = null;
        } else if (made == null) {
            made = new Tooltip(text);
            Tooltip.install(node, made);
        } else {
            made.setText(text);
        }
    }
}
