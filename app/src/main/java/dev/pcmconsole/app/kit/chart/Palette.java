package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.app.kit.ui.Styled;
import java.util.List;
import javafx.scene.Group;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;

/** Fetches colours from the style sheets, through shapes without a size that have the given style classes. */
public final class Palette extends Group {
    public Palette(List<String> styleClasses, Runnable onChange) {
        setManaged(false);
        for (String styleClass : styleClasses) {
            Rectangle swatch = Styled.as(new Rectangle(), styleClass);
            swatch.fillProperty().addListener((property, old, fill) -> onChange.run());
            getChildren().add(swatch);
        }
    }

    public Color colour(int index) {
        return (Color) ((Rectangle) getChildren().get(index)).getFill();
    }

    /** Without its transparency. */
    public static int argb(Color colour) {
        return 0xFF << 24
                | channel(colour.getRed()) << 16
                | channel(colour.getGreen()) << 8
                | channel(colour.getBlue());
    }

    private static int channel(double share) {
        return (int) Math.round(share * 255);
    }
}
