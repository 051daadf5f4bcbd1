package dev.pcmconsole.app.chart;

import dev.pcmconsole.app.text.Texts;
import dev.pcmconsole.app.ui.Styled;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A chart with its title, its legend and a summary. */
public final class ChartCard extends VBox {
    private final Label summary = Styled.label("", "muted");
    private final FlowPane legend = Styled.as(new FlowPane(), "legend");
    private final List<LegendEntry> entries = new ArrayList<>();
    private final TimeChart chart;

    public ChartCard(String title, Texts texts) {
        getStyleClass().addAll("panel", "chart-card");
        chart = Styled.grow(new TimeChart(texts));
        chart.setAccessibleText(title);
        legend.setPrefWrapLength(0);
        HBox header = Styled.as(
                new HBox(Styled.rigid(Styled.label(title, "heading")), Styled.spacer(), summary), "panel-header");
        getChildren().addAll(header, legend, chart);
    }

    public void show(ChartData data) {
        summary.setText(data.summary());
        Styled.resize(
                legend,
                entries,
                Math.min(data.lines().size(), ChartData.COLOURS),
                () -> new LegendEntry(entries.size()));
        for (int i = 0; i < entries.size(); i++) {
            entries.get(i).set(data.lines().get(i).name(), "");
        }
        chart.show(data);
    }
}
