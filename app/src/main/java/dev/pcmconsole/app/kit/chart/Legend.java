package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** The names and colours of a chart's lines. */
final class Legend extends FlowPane {
    private final Texts texts;
    private final List<Entry> entries = new ArrayList<>();

    Legend(Texts texts) {
        this.texts = texts;
        getStyleClass().add("legend");
        setPrefWrapLength(0);
    }

    void show(List<ChartData.Line> lines) {
        Styled.resize(this, entries, Math.min(lines.size(), ChartData.COLOURS + 1), () -> new Entry(entries.size()));
        for (int i = 0; i < entries.size(); i++) {
            entries.get(i)
                    .set(i < ChartData.COLOURS ? lines.get(i).name() : texts.get("chart.others", lines.size() - i), "");
        }
    }

    /** A series' colour and name, and a value if there is one. */
    static final class Entry extends HBox {
        private final Label name = Styled.label("", "muted");
        private final Label value = new Label();
        private final Region gap = Styled.spacer();

        Entry(int colour) {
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
}
