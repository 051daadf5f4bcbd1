package dev.pcmconsole.app.kit.chart;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.services.text.Texts;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.css.PseudoClass;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A row of GPU charts, one for each chosen figure, with one legend, range, zoom and crosshair for all. */
public final class ChartStrip extends VBox {
    private final StripModel model;
    private final Map<GpuMetric, ChartCard> cards = new EnumMap<>(GpuMetric.class);
    private final DoubleProperty crosshair = new SimpleDoubleProperty(Double.NaN);
    private final Pane row;
    private final ShownNode note = new ShownNode(null);
    private final Legend legend;
    private final StripControls controls;
    private final Map<TrendData.Kind, TrendCard> trends = new EnumMap<>(TrendData.Kind.class);
    private final Consumer<Link> links;
    private final Texts texts;

    /** The operator can add the other figures. */
    public ChartStrip(List<GpuMetric> first, ViewContext context) {
        this(first, context, false);
    }

    private ChartStrip(List<GpuMetric> first, ViewContext context, boolean stacked) {
        row = Styled.grow(Styled.as(stacked ? new VBox() : new HBox(), "gapped"));
        texts = context.texts();
        links = context.links();
        model = new StripModel(first, context);
        legend = new Legend(texts);
        HBox.setHgrow(legend, Priority.ALWAYS);
        note.setMinWidth(0);
        if (stacked) {
            note.wrapping();
        }
        controls = new StripControls(model, new ChartExports(this, model, context), texts);
        Pane header = Styled.as(
                stacked ? new VBox(controls, legend, note) : new HBox(legend, note, controls), "strip-header");
        pseudoClassStateChanged(PseudoClass.getPseudoClass("stacked"), stacked);
        header.setMinHeight(USE_PREF_SIZE);
        getStyleClass().add("chart-strip");
        // Many tables never show charts, and should not pay for styling their controls.
        model.content.addListener((property, old, content) -> {
            if (getChildren().isEmpty()) {
                getChildren().addAll(header, row);
            }
            apply(content);
        });
        sceneProperty().addListener((property, old, now) -> {
            if (now == null) {
                model.forgetFleet();
            }
        });
        row.addEventHandler(MouseEvent.MOUSE_CLICKED, click -> {
            if (click.getClickCount() == 2) {
                model.zoom.set(null);
            }
        });
        row.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (List.of(KeyCode.MINUS, KeyCode.SUBTRACT, KeyCode.ESCAPE).contains(key.getCode())) {
                model.zoom.set(null);
            }
        });
    }

    /** One chart under the other, for a narrow pane. */
    static ChartStrip stacked(List<GpuMetric> first, ViewContext context) {
        return new ChartStrip(first, context, true);
    }

    /** The groups are found, and their series computed, in the background. */
    public void show(Fleet fleet, Supplier<List<GpuCharts.Group>> groups) {
        show(fleet, null, groups);
    }

    /** The same, opening on the figures and the time of one subject. */
    public void show(Fleet fleet, @Nullable ChartFocus focus, Supplier<List<GpuCharts.Group>> groups) {
        model.show(fleet, focus, groups);
    }

    private void apply(StripModel.Content content) {
        TrendData counts = content.counts();
        List<? extends Region> shown = counts != null
                ? List.of(trendCard(counts))
                : content.charts().keySet().stream()
                        .map(metric -> cards.computeIfAbsent(metric, this::card))
                        .toList();
        if (!row.getChildren().equals(shown)) {
            row.getChildren().setAll(shown);
        }
        content.charts()
                .forEach((metric, data) -> requireNonNull(cards.get(metric)).show(data));
        legend.show(content.charts().values().stream()
                .findFirst()
                .map(ChartData::lines)
                .orElse(List.of()));
        Styled.show(controls, !content.charts().isEmpty());
        Styled.show(legend, !content.charts().isEmpty());
        // A narrow pane wraps the note, which only its main text can do.
        note.set(row instanceof VBox ? inOneText(content.note()) : content.note());
        Styled.show(note, !content.note().equals(Shown.NOTHING));
    }

    private static Shown inOneText(Shown note) {
        String text = note.text().isEmpty() || note.aside().isEmpty()
                ? note.text() + note.aside()
                : note.text() + " · " + note.aside();
        return note.mark() == null ? Shown.text(text) : Shown.marked(note.mark(), text);
    }

    private TrendCard trendCard(TrendData counts) {
        TrendCard card = trends.computeIfAbsent(counts.kind(), kind -> Styled.grow(new TrendCard(kind, links, texts)));
        card.show(counts);
        return card;
    }

    private ChartCard card(GpuMetric metric) {
        ChartCard card = Styled.grow(new ChartCard(texts.word(metric), texts).withoutLegend());
        card.setPrefSize(0, 0);
        card.chart().crosshairProperty().bindBidirectional(crosshair);
        card.chart().setOnZoom(model.zoom::set);
        return card;
    }
}
