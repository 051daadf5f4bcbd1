package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.text.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * A few counts: as columns while there is no past to draw, and then as lines. A wide card has both, and a narrow one
 * moves the present figures into its legend.
 */
final class TrendCard extends VBox {
    private static final double WIDE = 480;
    private static final double COLUMNS_SHARE = 0.3;
    /** With less of the past than this, the lines would say less than the columns do. */
    private static final Duration WORTH_A_LINE = Duration.ofMinutes(2);

    private final Label title = Styled.rigid(Styled.label("", "heading"));
    private final Label summary = Styled.label("", "muted", "summary");
    private final HBox header = Styled.as(new HBox(title, Styled.spacer(), summary), "panel-header");
    private final FlowPane legend = Styled.as(new FlowPane(), "legend");
    private final List<LegendEntry> entries = new ArrayList<>();
    private final TimeChart chart;
    private final ColumnChart columns;
    private @Nullable TrendData data;

    TrendCard(TrendData.Kind kind, Consumer<Link> links, Texts texts) {
        chart = Styled.grow(new TimeChart(texts));
        columns = new ColumnChart(links);
        legend.setPrefWrapLength(0);
        summary.setMinWidth(0);
        getStyleClass().addAll("panel", "chart-card", "trend-" + Names.of(kind));
        getChildren().addAll(header, legend, Styled.grow(Styled.as(new HBox(chart, columns), "gapped")));
        widthProperty().addListener((property, old, now) -> arrange());
    }

    void show(TrendData next) {
        data = next;
        title.setText(next.title());
        summary.setText(next.chart().summary());
        chart.setAccessibleText(next.title());
        chart.show(next.chart());
        columns.show(next.parts());
        Styled.resize(legend, entries, next.parts().size(), () -> new LegendEntry(entries.size()));
        for (int i = 0; i < entries.size(); i++) {
            entries.get(i).set(next.parts().get(i).name(), next.parts().get(i).figure());
        }
        arrange();
    }

    private void arrange() {
        if (data != null) {
            boolean present = data.parts().stream().anyMatch(part -> !Double.isNaN(part.now()));
            boolean lines = !present || data.known().compareTo(WORTH_A_LINE) >= 0;
            Styled.show(chart, lines);
            Styled.show(columns, !lines || (present && getWidth() >= WIDE));
            Styled.show(legend, !columns.isVisible());
            HBox.setHgrow(columns, lines ? Priority.NEVER : Priority.ALWAYS);
            columns.setMinWidth(lines ? getWidth() * COLUMNS_SHARE : 0);
        }
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        // Hide the summary when it does not fit, because a cut one could be misread.
        summary.setVisible(header.prefWidth(-1) <= header.getWidth());
    }
}
