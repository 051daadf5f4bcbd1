package dev.pcmconsole.app.chart;

import dev.pcmconsole.app.text.Formats;
import dev.pcmconsole.app.text.Texts;
import dev.pcmconsole.app.ui.Styled;
import dev.pcmconsole.model.query.Unit;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.HPos;
import javafx.geometry.Rectangle2D;
import javafx.geometry.VPos;
import javafx.scene.AccessibleRole;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** The one time-series chart: axes with units and local time, lines with gaps, and a crosshair. */
public final class TimeChart extends Pane {
    private static final double AXIS_GAP = 8;
    private static final double TOP = 8;
    private static final double BOTTOM = 24;
    private static final double ROOM_FOR_VALUE = 34;
    private static final double ROOM_FOR_TIME = 90;
    private static final double KEY_STEP = 1 / 120.0;

    private final Formats formats;
    private final Pane axes = new Pane();
    private final List<Region> grid = new ArrayList<>();
    private final List<Text> valueLabels = new ArrayList<>();
    private final List<Text> timeLabels = new ArrayList<>();
    private final LineLayer lines = new LineLayer(this::redraw);
    private final Crosshair crosshair;
    private final Label empty = Styled.label("", "muted");
    private final ObservableValue<Number> scale = sceneProperty()
            .flatMap(Scene::windowProperty)
            .flatMap(Window::renderScaleXProperty)
            .orElse(1);
    private @Nullable ChartData data;
    private Rectangle2D plot = Rectangle2D.EMPTY;
    private double cursor = Double.NaN;
    private boolean dirty;

    public TimeChart(Texts texts) {
        formats = texts.formats();
        crosshair = new Crosshair(formats);
        getStyleClass().add("time-chart");
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        setPrefSize(0, 0);
        axes.setManaged(false);
        empty.setText(texts.get("chart.noSamples"));
        getChildren().addAll(axes, lines, empty, crosshair);
        Stream.of(widthProperty(), heightProperty(), scale)
                .forEach(size -> size.addListener((property, old, now) -> redraw()));
        setOnMouseMoved(event -> point(
                plot.contains(event.getX(), event.getY())
                        ? (event.getX() - plot.getMinX()) / plot.getWidth()
                        : Double.NaN));
        setOnMouseExited(event -> point(Double.NaN));
        focusedProperty().addListener((property, old, focused) -> point(Double.NaN));
        setOnKeyPressed(this::step);
    }

    public void show(ChartData next) {
        data = next;
        redraw();
    }

    public @Nullable ChartData data() {
        return data;
    }

    private void redraw() {
        dirty = true;
        requestLayout();
    }

    @Override
    protected void layoutChildren() {
        ChartData shown = data;
        if (dirty && shown != null && getWidth() > 0) {
            dirty = false;
            double peak = shown.peak();
            double height = Math.max(1, getHeight() - TOP - BOTTOM);
            double[] ticks = Ticks.values(
                    Math.max(peak, shown.ceiling()), shown.unit(), (int) Math.min(4, height / ROOM_FOR_VALUE));
            layOutValues(ticks, shown.unit(), height);
            layOutTimes(shown);
            lines.draw(shown, ticks[ticks.length - 1], plot, scale.getValue().doubleValue());
            boolean nothing = Double.isInfinite(peak);
            empty.setVisible(nothing);
            axes.setVisible(!nothing);
            point(cursor);
        }
        layoutInArea(empty, 0, 0, getWidth(), getHeight(), 0, HPos.CENTER, VPos.CENTER);
    }

    private void layOutValues(double[] ticks, Unit unit, double height) {
        Styled.resize(axes, grid, ticks.length, () -> unmanaged(Styled.as(new Region(), "grid-line")));
        Styled.resize(axes, valueLabels, ticks.length, TimeChart::tickLabel);
        double widest = 0;
        for (int i = 0; i < ticks.length; i++) {
            widest = Math.max(
                    widest, measure(valueLabels.get(i), ticks[i] == 0 ? "0" : formats.quantity(ticks[i], unit)));
        }
        double left = Math.ceil(widest + AXIS_GAP);
        plot = new Rectangle2D(left, TOP, Math.max(1, getWidth() - left), height);
        for (int i = 0; i < ticks.length; i++) {
            double y = Math.round(plot.getMaxY() - height * i / (ticks.length - 1));
            grid.get(i).resizeRelocate(left, y, plot.getWidth(), 1);
            Text label = valueLabels.get(i);
            label.setX(Math.rint(widest - label.getLayoutBounds().getWidth()));
            label.setY(y);
        }
    }

    private void layOutTimes(ChartData shown) {
        List<Instant> ticks = Ticks.times(shown.from(), shown.to(), formats.zone(), (int)
                Math.max(2, Math.min(8, plot.getWidth() / ROOM_FOR_TIME)));
        double span = (double) Duration.between(shown.from(), shown.to()).toMillis();
        Styled.resize(axes, timeLabels, ticks.size(), TimeChart::tickLabel);
        for (int i = 0; i < ticks.size(); i++) {
            Text label = timeLabels.get(i);
            double width =
                    measure(label, formats.timeOfDay(ticks.get(i), ticks.get(i).getEpochSecond() % 60 != 0));
            double x = plot.getMinX()
                    + plot.getWidth()
                            * Duration.between(shown.from(), ticks.get(i)).toMillis()
                            / span
                    - width / 2;
            label.setX(Math.rint(x));
            label.setY(plot.getMaxY() + BOTTOM * 0.65);
            label.setVisible(x + width <= getWidth());
        }
    }

    private void point(double share) {
        cursor = share;
        ChartData shown = data;
        if (Double.isNaN(share) || shown == null || empty.isVisible()) {
            crosshair.setVisible(false);
        } else {
            setAccessibleHelp(crosshair.show(shown, plot, share));
        }
    }

    private void step(KeyEvent key) {
        if ((key.getCode() == KeyCode.LEFT || key.getCode() == KeyCode.RIGHT) && !key.isAltDown()) {
            double move = key.getCode() == KeyCode.LEFT ? -KEY_STEP : KEY_STEP;
            point(Double.isNaN(cursor) ? 1 : Math.max(0, Math.min(1, cursor + move)));
            key.consume();
        }
    }

    private static double measure(Text label, String text) {
        label.setText(text);
        label.applyCss();
        return label.getLayoutBounds().getWidth();
    }

    private static Text tickLabel() {
        Text label = unmanaged(Styled.as(new Text(), "tick"));
        label.setTextOrigin(VPos.CENTER);
        return label;
    }

    private static <N extends javafx.scene.Node> N unmanaged(N node) {
        node.setManaged(false);
        return node;
    }
}
