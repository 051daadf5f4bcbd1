package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.DoubleStream;
import javafx.geometry.Rectangle2D;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The line under the pointer, with every series' value at that time. */
final class Crosshair extends Pane {
    private static final double GAP = 10;
    private static final long LEAST_REACH_MILLIS = 20_000;
    /**
     * The crosshair shows a sample that is within this fraction of the axis from the pointer, which is a few pixels.
     */
    private static final int REACH_PARTS = 200;

    private final Texts texts;
    private final Formats formats;
    private final Region rule = Styled.as(new Region(), "crosshair");
    private final Label time = Styled.label("", "heading");
    private final VBox box = Styled.as(new VBox(time), "readout");
    private final List<Legend.Entry> entries = new ArrayList<>();

    Crosshair(Texts texts) {
        this.texts = texts;
        formats = texts.formats();
        setManaged(false);
        setMouseTransparent(true);
        setVisible(false);
        rule.setManaged(false);
        box.setManaged(false);
        getChildren().addAll(rule, box);
    }

    /** {@code share} is how far along the time axis it stands. Returns what it says, for a screen reader. */
    String show(ChartData data, Rectangle2D plot, double share) {
        Instant at = data.at(share);
        time.setText(data.span().toHours() >= 12 ? formats.time(at) : formats.timeOfDay(at, true));
        Styled.resize(
                box,
                entries,
                Math.min(data.lines().size(), ChartData.COLOURS + 1),
                () -> new Legend.Entry(entries.size()));
        long reach = Math.max(LEAST_REACH_MILLIS, data.span().toMillis() / REACH_PARTS);
        double[] values = data.lines().stream()
                .mapToDouble(line -> line.series().valueAt(at.toEpochMilli(), reach))
                .toArray();
        StringJoiner spoken = new StringJoiner(", ").add(time.getText());
        for (int i = 0; i < entries.size(); i++) {
            boolean own = i < ChartData.COLOURS;
            String name = own ? data.lines().get(i).name() : texts.get("chart.others", values.length - i);
            String text = spread(Arrays.stream(values, i, own ? i + 1 : values.length), data.unit());
            entries.get(i).set(name, text);
            spoken.add(name + " " + text);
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

    private String spread(DoubleStream values, Unit unit) {
        DoubleSummaryStatistics known =
                values.filter(value -> !Double.isNaN(value)).summaryStatistics();
        if (known.getCount() == 0) {
            return Formats.UNKNOWN;
        }
        String most = formats.quantity(known.getMax(), unit);
        return known.getCount() == 1 ? most : formats.quantity(known.getMin(), unit) + " … " + most;
    }
}
