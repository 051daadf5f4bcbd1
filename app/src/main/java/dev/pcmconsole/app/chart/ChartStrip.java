package dev.pcmconsole.app.chart;

import dev.pcmconsole.app.text.Texts;
import dev.pcmconsole.app.ui.Latest;
import dev.pcmconsole.app.ui.Styled;
import dev.pcmconsole.app.ui.ViewContext;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.GpuMetric;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.layout.HBox;

/** A row of GPU charts under a table, one for each metric. */
public final class ChartStrip extends HBox {
    private final List<GpuMetric> metrics;
    private final List<ChartCard> cards;
    private final GpuCharts charts;
    private final Latest<List<ChartData>> latest;

    public ChartStrip(List<GpuMetric> metrics, ViewContext context) {
        this.metrics = metrics;
        Texts texts = context.texts();
        charts = new GpuCharts(texts);
        cards = metrics.stream()
                .map(metric -> Styled.grow(new ChartCard(texts.word(metric), texts)))
                .toList();
        cards.forEach(card -> card.setPrefWidth(0));
        latest = new Latest<>(context.workers(), this::apply);
        getStyleClass().add("gapped");
        getChildren().addAll(cards);
    }

    /** The groups are found, and their series computed, in the background. */
    public void show(Fleet fleet, Supplier<List<GpuCharts.Group>> groups) {
        latest.submit(() -> {
            List<GpuCharts.Group> found = groups.get();
            return metrics.stream()
                    .map(metric -> charts.chart(fleet, found, metric))
                    .toList();
        });
    }

    private void apply(List<ChartData> data) {
        for (int i = 0; i < cards.size(); i++) {
            cards.get(i).show(data.get(i));
        }
    }
}
