package dev.pcmconsole.app.kit.chart;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.ui.Pressable;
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
    private final List<Legend.Entry> entries = new ArrayList<>();
    private final Consumer<Link> links;
    private final TimeChart chart;
    private final ColumnChart columns;
    private @Nullable TrendData data;

    TrendCard(TrendData.Kind kind, Consumer<Link> links, Texts texts) {
        this.links = links;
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
        Styled.resize(legend, entries, next.parts().size(), this::newEntry);
        for (int i = 0; i < entries.size(); i++) {
            TrendData.Part part = next.parts().get(i);
            entries.get(i).set(part.name(), part.figure());
            entries.get(i).setAccessibleText(part.name() + " " + part.figure());
        }
        arrange();
    }

    /** It leads where its column would. */
    private Legend.Entry newEntry() {
        int index = entries.size();
        Legend.Entry entry = new Legend.Entry(index);
        Pressable.make(
                entry,
                () -> links.accept(requireNonNull(data).parts().get(index).link()));
        return entry;
    }

    private void arrange() {
        if (data != null) {
            boolean present = data.parts().stream().anyMatch(part -> !Double.isNaN(part.now()));
            boolean lines = !present || data.known().compareTo(WORTH_A_LINE) >= 0;
            // Beside the lines, the columns are read against their axis, and so must not be taller than an earlier
            // peak.
            columns.show(data.parts(), lines ? data.chart().peak() : 0);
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
