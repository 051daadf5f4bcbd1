package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.services.text.Texts;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A chart with its title, a summary and, unless several charts share one, its legend. */
public final class ChartCard extends VBox {
    private final Label summary = Styled.label("", "muted");
    private final HBox header;
    private final Legend legend;
    private final TimeChart chart;

    public ChartCard(String title, Texts texts) {
        getStyleClass().addAll("panel", "chart-card");
        legend = new Legend(texts);
        chart = Styled.grow(new TimeChart(texts));
        chart.setAccessibleText(title);
        summary.setMinWidth(0);
        header = Styled.as(
                new HBox(Styled.rigid(Styled.label(title, "heading")), Styled.spacer(), summary), "panel-header");
        getChildren().addAll(header, legend, chart);
    }

    public void show(ChartData data) {
        summary.setText(data.summary());
        legend.show(data.lines());
        chart.show(data);
    }

    public TimeChart chart() {
        return chart;
    }

    ChartCard withoutLegend() {
        Styled.show(legend, false);
        return this;
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        // Hide the summary when it does not fit, because a cut one could be misread.
        summary.setVisible(header.prefWidth(-1) <= header.getWidth());
    }
}
