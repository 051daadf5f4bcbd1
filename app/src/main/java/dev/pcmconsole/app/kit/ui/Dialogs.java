package dev.pcmconsole.app.kit.ui;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** Shows sheets over the window's content. They are part of the scene, so nothing blocks and the data stays live. */
public final class Dialogs {
    private record Layer(
            Sheet sheet, StackPane scrim, @Nullable Node focusBefore) {}

    private final StackPane root;
    private final Deque<Layer> layers = new ArrayDeque<>();
    private final HeldKey held = new HeldKey();

    public Dialogs(StackPane root) {
        this.root = root;
        root.addEventFilter(KeyEvent.ANY, held::filter);
        // Keys never reach what lies under a sheet, and Tab comes back into it.
        root.addEventFilter(KeyEvent.ANY, key -> {
            Layer top = layers.peek();
            if (top != null && !(key.getTarget() instanceof Node target && isIn(target, top.sheet))) {
                key.consume();
                top.sheet.requestFocus();
            }
        });
        root.addEventHandler(KeyEvent.KEY_RELEASED, key -> keepFocus());
    }

    /** Lets the key that is down count once, however long it is held. */
    public void ignoreRepeats() {
        held.ignoreRepeats();
    }

    public boolean isOpen() {
        return !layers.isEmpty();
    }

    /** The first control to use gets the focus. Never make that one a button that writes. */
    public void open(Sheet sheet, Node firstFocus) {
        held.ignoreRepeats();
        StackPane scrim = Styled.as(new StackPane(sheet), "scrim");
        scrim.setMinSize(0, 0);
        Optional.ofNullable(layers.peek()).ifPresent(under -> under.scrim.setVisible(false));
        layers.push(new Layer(sheet, scrim, root.getScene().getFocusOwner()));
        root.getChildren().add(scrim);
        root.getChildren().get(0).setMouseTransparent(true);
        scrim.applyCss();
        firstFocus.requestFocus();
    }

    public void close(Sheet sheet) {
        layers.stream().filter(layer -> layer.sheet == sheet).findFirst().ifPresent(layer -> {
            held.ignoreRepeats();
            layers.remove(layer);
            root.getChildren().remove(layer.scrim);
            root.getChildren().get(0).setMouseTransparent(isOpen());
            Optional.ofNullable(layers.peek()).ifPresent(top -> top.scrim.setVisible(true));
            Optional.ofNullable(layer.focusBefore).ifPresent(Node::requestFocus);
        });
    }

    private void keepFocus() {
        Layer top = layers.peek();
        if (top != null && !isIn(root.getScene().getFocusOwner(), top.sheet)) {
            top.sheet.requestFocus();
        }
    }

    private static boolean isIn(@Nullable Node node, Sheet sheet) {
        return node != null && (node == sheet || isIn(node.getParent(), sheet));
    }
}
