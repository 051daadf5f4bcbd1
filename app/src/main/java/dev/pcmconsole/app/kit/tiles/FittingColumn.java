package dev.pcmconsole.app.kit.tiles;

import dev.pcmconsole.services.text.Texts;
import javafx.beans.binding.Bindings;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.Pane;

/** A column that shows those of its children that fit whole, from the top. */
public final class FittingColumn extends Pane {
    private final IntegerProperty fitting = new SimpleIntegerProperty();

    public FittingColumn() {
        setPrefSize(0, 0);
    }

    /** "5 of 12" while some of the total are not shown. */
    public ObservableValue<String> summary(IntegerProperty total, Texts texts) {
        return Bindings.createStringBinding(
                () -> fitting.get() >= total.get() ? "" : texts.get("wall.some", fitting.get(), total.get()),
                fitting,
                total);
    }

    @Override
    protected void layoutChildren() {
        double top = 0;
        int count = 0;
        for (Node child : getChildren()) {
            double height = snapSizeY(child.prefHeight(getWidth()));
            child.resizeRelocate(0, top, getWidth(), height);
            top += height;
            child.setVisible(top <= getHeight());
            count += child.isVisible() ? 1 : 0;
        }
        fitting.set(count);
    }
}
