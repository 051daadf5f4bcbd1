package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.Toggles;
import dev.pcmconsole.services.text.Texts;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Charts of any figures, one under the other for a pane that scrolls, with one range, legend and crosshair for all. */
public final class ChartStack extends VBox {
    private static final double CHART_HEIGHT = 132;

    private final Texts texts;
    private final List<ToggleButton> ranges;
    private final Legend legend;
    private final Label note = Styled.label("", "muted");
    private final VBox column = new VBox();
    private final Map<String, ChartCard> cards = new HashMap<>();
    private final DoubleProperty crosshair = new SimpleDoubleProperty(Double.NaN);

    public ChartStack(Texts texts, Runnable rangeChanged) {
        this.texts = texts;
        legend = new Legend(texts);
        ranges = Stream.of(Range.values())
                .map(range -> Styled.as(new ToggleButton(texts.formats().duration(range.span)), "chip", "small"))
                .toList();
        Toggles.exclusive(ranges, rangeChanged);
        ranges.get(Range.HOUR.ordinal()).setSelected(true);
        note.setWrapText(true);
        getStyleClass().add("chart-strip");
        pseudoClassStateChanged(PseudoClass.getPseudoClass("stacked"), true);
        getChildren()
                .addAll(
                        Styled.as(new HBox(ranges.toArray(ToggleButton[]::new)), "strip-controls"),
                        legend,
                        note,
                        column);
    }

    public Duration range() {
        return Stream.of(Range.values())
                .filter(range -> ranges.get(range.ordinal()).isSelected())
                .findFirst()
                .orElse(Range.HOUR)
                .span;
    }

    /** All the charts must have the same lines. The remark may be empty. */
    public void show(Map<String, ChartData> byTitle, String remark) {
        List<ChartCard> shown = byTitle.keySet().stream()
                .map(title -> cards.computeIfAbsent(title, this::card))
                .toList();
        if (!column.getChildren().equals(shown)) {
            column.getChildren().setAll(shown);
        }
        byTitle.forEach(
                (title, data) -> cards.computeIfAbsent(title, this::card).show(data));
        List<ChartData.Line> lines =
                byTitle.values().stream().findFirst().map(ChartData::lines).orElse(List.of());
        legend.show(lines);
        Styled.show(legend, lines.size() > 1);
        note.setText(remark.isEmpty() && shown.isEmpty() ? texts.get("chart.noSamples") : remark);
        Styled.show(note, !note.getText().isEmpty());
    }

    private ChartCard card(String title) {
        ChartCard card = new ChartCard(title, texts).withoutLegend();
        card.setMinHeight(CHART_HEIGHT);
        card.setPrefSize(0, CHART_HEIGHT);
        card.chart().crosshairProperty().bindBidirectional(crosshair);
        return card;
    }
}
