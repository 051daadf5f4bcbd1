package dev.pcmconsole.app.kit.ui;

import dev.pcmconsole.model.Names;
import javafx.css.PseudoClass;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Draws a {@link Mark}. The style sheet gives its shape and colour. */
public final class MarkNode extends Region {
    private @Nullable Mark mark;

    public MarkNode() {
        getStyleClass().add("mark");
    }

    public void set(@Nullable Mark next) {
        if (next != mark) {
            change(this, mark, next);
            mark = next;
        }
    }

    /** Moves a node from the pseudo-class of one mark to that of another. */
    static void change(Region node, @Nullable Mark old, @Nullable Mark next) {
        if (old != null) {
            node.pseudoClassStateChanged(PseudoClass.getPseudoClass("mark-" + Names.of(old)), false);
        }
        if (next != null) {
            node.pseudoClassStateChanged(PseudoClass.getPseudoClass("mark-" + Names.of(next)), true);
        }
    }
}
