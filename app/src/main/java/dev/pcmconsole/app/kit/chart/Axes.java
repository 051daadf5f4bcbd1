package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.services.text.Formats;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javafx.geometry.Rectangle2D;
import javafx.geometry.VPos;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;

/** The grid of a chart, its values with their units, and its local times. */
final class Axes extends Pane {
    private static final double AXIS_GAP = 8;
    private static final double TOP = 10;
    private static final double BOTTOM = 24;
    private static final double ROOM_FOR_VALUE = 30;
    private static final double ROOM_FOR_TIME = 56;
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("MM-dd", Locale.ROOT);

    /** Where the lines go, and the value at its top. */
    record Plot(Rectangle2D area, double maximum) {}

    private final Formats formats;
    private final List<Region> grid = new ArrayList<>();
    private final List<Text> valueLabels = new ArrayList<>();
    private final List<Text> timeLabels = new ArrayList<>();

    Axes(Formats formats) {
        this.formats = formats;
        setManaged(false);
    }

    Plot layOut(ChartData data, double width, double wholeHeight) {
        double height = Math.max(1, wholeHeight - TOP - BOTTOM);
        double[] ticks = Ticks.values(
                Math.max(data.peak(), data.ceiling()), data.unit(), (int) Math.min(5, height / ROOM_FOR_VALUE));
        Styled.resize(this, grid, ticks.length, () -> unmanaged(Styled.as(new Region(), "grid-line")));
        Styled.resize(this, valueLabels, ticks.length, Axes::tickLabel);
        double widest = 0;
        for (int i = 0; i < ticks.length; i++) {
            widest = Math.max(
                    widest, measure(valueLabels.get(i), ticks[i] == 0 ? "0" : formats.quantity(ticks[i], data.unit())));
        }
        double left = Math.ceil(widest + AXIS_GAP);
        Rectangle2D plot = new Rectangle2D(left, TOP, Math.max(1, width - left), height);
        for (int i = 0; i < ticks.length; i++) {
            double y = Math.round(plot.getMaxY() - height * i / (ticks.length - 1));
            grid.get(i).resizeRelocate(left, y, plot.getWidth(), 1);
            Text label = valueLabels.get(i);
            label.setX(Math.rint(widest - label.getLayoutBounds().getWidth()));
            label.setY(y);
        }
        layOutTimes(data, plot);
        return new Plot(plot, ticks[ticks.length - 1]);
    }

    private void layOutTimes(ChartData data, Rectangle2D plot) {
        List<Instant> ticks = Ticks.times(data.from(), data.to(), formats.zone(), (int)
                Math.max(2, Math.min(8, plot.getWidth() / ROOM_FOR_TIME)));
        boolean seconds = ticks.stream().anyMatch(tick -> tick.getEpochSecond() % 60 != 0);
        Styled.resize(this, timeLabels, ticks.size(), Axes::tickLabel);
        for (int i = 0; i < ticks.size(); i++) {
            ZonedDateTime local = ticks.get(i).atZone(formats.zone());
            boolean newDay = local.toLocalTime().equals(LocalTime.MIDNIGHT);
            Text label = timeLabels.get(i);
            double width = measure(label, newDay ? DAY.format(local) : formats.timeOfDay(ticks.get(i), seconds));
            double share = (double) Duration.between(data.from(), ticks.get(i)).toMillis()
                    / data.span().toMillis();
            double x = plot.getMinX() + plot.getWidth() * share - width / 2;
            label.setX(Math.rint(x));
            label.setY(plot.getMaxY() + BOTTOM * 0.65);
            // The label may reach a little into the panel's padding.
            label.setVisible(x + width <= plot.getMaxX() + AXIS_GAP);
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
