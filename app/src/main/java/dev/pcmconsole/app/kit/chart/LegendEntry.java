package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.services.text.Printable;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** A series' colour and name, and a value if there is one. */
final class LegendEntry extends HBox {
    private final Label name = Styled.label("", "muted");
    private final Label value = new Label();
    private final Region gap = Styled.spacer();

    LegendEntry(int colour) {
        getStyleClass().add("legend-entry");
        getChildren().addAll(Styled.as(new Region(), "swatch", "series-" + colour), name, gap, value);
    }

    void set(String nameText, String valueText) {
        name.setText(Printable.line(nameText));
        value.setText(valueText);
        Styled.show(gap, !valueText.isEmpty());
        Styled.show(value, !valueText.isEmpty());
    }
}
