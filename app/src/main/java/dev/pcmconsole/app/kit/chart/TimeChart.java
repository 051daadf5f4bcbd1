package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.services.text.Texts;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.HPos;
import javafx.geometry.Rectangle2D;
import javafx.geometry.VPos;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** The one time-series chart: axes with units and local time, lines with gaps, a crosshair, and drag to zoom. */
public final class TimeChart extends Pane {
    private static final double KEY_STEP = 1 / 120.0;
    private static final double LEAST_DRAG = 6;

    private final Axes axes;
    private final LineLayer lines = new LineLayer(this::redraw);
    private final Crosshair crosshair;
    private final Region band = Styled.as(new Region(), "zoom-band");
    private final Label empty = Styled.label("", "muted");
    private final DoubleProperty cursor = new SimpleDoubleProperty(Double.NaN);
    private final ObservableValue<Number> scale = PixelImage.scaleOf(this);
    private @Nullable Consumer<TimeRange> onZoom;
    private @Nullable ChartData data;
    private Rectangle2D plot = Rectangle2D.EMPTY;
    private double dragStart = Double.NaN;
    private boolean dirty;

    public TimeChart(Texts texts) {
        axes = new Axes(texts.formats());
        crosshair = new Crosshair(texts);
        getStyleClass().add("time-chart");
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        setPrefSize(0, 0);
        band.setManaged(false);
        band.setVisible(false);
        empty.setText(texts.get("chart.noSamples"));
        empty.setVisible(false);
        getChildren().addAll(axes, band, lines, empty, crosshair);
        Stream.of(widthProperty(), heightProperty(), scale)
                .forEach(size -> size.addListener((property, old, now) -> redraw()));
        cursor.addListener((property, old, now) -> point());
        setOnMouseMoved(event -> cursor.set(plot.contains(event.getX(), event.getY()) ? share(event) : Double.NaN));
        setOnMouseExited(event -> cursor.set(Double.NaN));
        setOnMousePressed(event -> dragStart =
                event.isPrimaryButtonDown() && onZoom != null && axes.isVisible() ? share(event) : Double.NaN);
        setOnMouseDragged(this::drag);
        setOnMouseReleased(this::drop);
        focusedProperty().addListener((property, old, focused) -> cursor.set(Double.NaN));
        setOnKeyPressed(this::step);
    }

    public void show(ChartData next) {
        data = next;
        redraw();
    }

    public @Nullable ChartData data() {
        return data;
    }

    /** How far along the time axis the crosshair stands, or NaN. Charts that share it move together. */
    DoubleProperty crosshairProperty() {
        return cursor;
    }

    void setOnZoom(Consumer<TimeRange> zoom) {
        onZoom = zoom;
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
            Axes.Plot laid = axes.layOut(shown, getWidth(), getHeight());
            plot = laid.area();
            lines.draw(shown, laid.maximum(), plot, scale.getValue().doubleValue());
            boolean nothing = Double.isInfinite(shown.peak());
            empty.setVisible(nothing);
            axes.setVisible(!nothing);
            point();
        }
        layoutInArea(empty, 0, 0, getWidth(), getHeight(), 0, HPos.CENTER, VPos.CENTER);
    }

    private double share(MouseEvent event) {
        return within((event.getX() - plot.getMinX()) / plot.getWidth());
    }

    private void point() {
        ChartData shown = data;
        if (Double.isNaN(cursor.get()) || shown == null || empty.isVisible()) {
            crosshair.setVisible(false);
        } else {
            setAccessibleHelp(crosshair.show(shown, plot, cursor.get()));
        }
    }

    private void drag(MouseEvent event) {
        double now = share(event);
        double width = Math.abs(now - dragStart) * plot.getWidth();
        band.setVisible(width >= LEAST_DRAG);
        if (band.isVisible()) {
            band.resizeRelocate(
                    plot.getMinX() + Math.min(now, dragStart) * plot.getWidth(),
                    plot.getMinY(),
                    width,
                    plot.getHeight());
        }
        cursor.set(now);
    }

    private void drop(MouseEvent event) {
        if (band.isVisible()) {
            band.setVisible(false);
            zoom(Math.min(dragStart, share(event)), Math.max(dragStart, share(event)));
        }
    }

    private void zoom(double from, double to) {
        if (onZoom != null && data != null) {
            onZoom.accept(new TimeRange(data.at(from), data.at(to)).legible());
        }
    }

    /** The arrows move the crosshair, and plus halves the window around it. */
    private void step(KeyEvent key) {
        double at = cursor.get();
        if (key.isAltDown() || key.isShortcutDown()) {
            return;
        }
        switch (key.getCode()) {
            case LEFT -> cursor.set(Double.isNaN(at) ? 1 : within(at - KEY_STEP));
            case RIGHT -> cursor.set(Double.isNaN(at) ? 1 : within(at + KEY_STEP));
            case PLUS, ADD, EQUALS -> {
                double start = Double.isNaN(at) ? 0.5 : at / 2;
                zoom(start, start + 0.5);
            }
            default -> {
                return;
            }
        }
        key.consume();
    }

    private static double within(double share) {
        return Math.max(0, Math.min(1, share));
    }
}
