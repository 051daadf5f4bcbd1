package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.layout.FlowPane;

/** The names and colours of a chart's lines. */
final class Legend extends FlowPane {
    private final Texts texts;
    private final List<LegendEntry> entries = new ArrayList<>();

    Legend(Texts texts) {
        this.texts = texts;
        getStyleClass().add("legend");
        setPrefWrapLength(0);
    }

    void show(List<ChartData.Line> lines) {
        Styled.resize(
                this, entries, Math.min(lines.size(), ChartData.COLOURS + 1), () -> new LegendEntry(entries.size()));
        for (int i = 0; i < entries.size(); i++) {
            entries.get(i)
                    .set(i < ChartData.COLOURS ? lines.get(i).name() : texts.get("chart.others", lines.size() - i), "");
        }
    }
}
