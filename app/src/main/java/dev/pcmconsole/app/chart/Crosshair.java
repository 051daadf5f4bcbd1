package dev.pcmconsole.app.chart;

import dev.pcmconsole.app.text.Formats;
import dev.pcmconsole.app.ui.Styled;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import javafx.geometry.Rectangle2D;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The line under the pointer, with every series' value at that time. */
final class Crosshair extends Pane {
    private static final double GAP = 10;
    private static final long REACH_MILLIS = 20_000;

    private final Formats formats;
    private final Region rule = Styled.as(new Region(), "crosshair");
    private final Label time = Styled.label("", "heading");
    private final VBox box = Styled.as(new VBox(time), "readout");
    private final List<LegendEntry> entries = new ArrayList<>();

    Crosshair(Formats formats) {
        this.formats = formats;
        setManaged(false);
        setMouseTransparent(true);
        setVisible(false);
        rule.setManaged(false);
        box.setManaged(false);
        getChildren().addAll(rule, box);
    }

    /** {@code share} is how far along the time axis it stands. Returns what it says, for a screen reader. */
    String show(ChartData data, Rectangle2D plot, double share) {
        long millis = data.from().toEpochMilli()
                + Math.round(share * Duration.between(data.from(), data.to()).toMillis());
        time.setText(formats.timeOfDay(Instant.ofEpochMilli(millis), true));
        Styled.resize(
                box, entries, Math.min(data.lines().size(), ChartData.COLOURS), () -> new LegendEntry(entries.size()));
        StringJoiner spoken = new StringJoiner(", ").add(time.getText());
        for (int i = 0; i < entries.size(); i++) {
            ChartData.Line line = data.lines().get(i);
            double value = line.series().valueAt(millis, REACH_MILLIS);
            String text = formats.quantity(Double.isNaN(value) ? null : value, data.unit());
            entries.get(i).set(line.name(), text);
            spoken.add(line.name() + " " + text);
        }
        setVisible(true);
        double x = Math.round(plot.getMinX() + share * plot.getWidth());
        rule.resizeRelocate(x, plot.getMinY(), 1, plot.getHeight());
        box.applyCss();
        box.autosize();
        double left = x + GAP + box.getWidth() <= plot.getMaxX() ? x + GAP : Math.max(0, x - GAP - box.getWidth());
        box.relocate(left, Math.min(plot.getMinY(), plot.getMaxY() - box.getHeight()));
        return spoken.toString();
    }
}
