package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static dev.pcmconsole.app.testing.TestConsole.fx;

import dev.pcmconsole.app.kit.chart.ChartData;
import dev.pcmconsole.app.kit.chart.TimeChart;
import dev.pcmconsole.app.kit.ui.StyleSheets;
import dev.pcmconsole.model.gpu.Series;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.services.testing.TestSources;
import dev.pcmconsole.services.text.Texts;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javafx.collections.FXCollections;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import org.testfx.api.FxToolkit;

/** The console's chart against JavaFX's, on the same noisy waves, all of which change in every frame. */
final class ChartFrames {
    private static final int LINES = 64;
    private static final int POINTS = 3600;

    private ChartFrames() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            FxToolkit.registerPrimaryStage();
            fx(StyleSheets::loadFonts);
            List<ChartData> data = List.of(waves(1), waves(2));
            TimeChart chart = fx(() -> new TimeChart(new Texts(Locale.ENGLISH, Clock.systemUTC())));
            Readings ours = Frames.millis(() -> chart, 1600, 500, 150, frame -> chart.show(data.get(frame % 2)));
            Readings theirs = lineChart(data);
            double ratio = theirs.median() / ours.median();
            Bench.row(
                    "Chart frame, 64 series of 3,600 points",
                    ours,
                    text("%.0f times faster than `LineChart`: %s", ratio, theirs),
                    "20 times faster",
                    ratio >= 20);
        });
    }

    /** Its fastest form: no symbols, animation or sorting, and the points are changed in place. */
    private static Readings lineChart(List<ChartData> data) {
        LineChart<Number, Number> chart = fx(() -> {
            LineChart<Number, Number> made =
                    new LineChart<>(new NumberAxis(0, POINTS, 600), new NumberAxis(0, 100, 25));
            made.setAnimated(false);
            made.setCreateSymbols(false);
            made.setLegendVisible(false);
            made.setAxisSortingPolicy(LineChart.SortingPolicy.NONE);
            for (int line = 0; line < LINES; line++) {
                made.getData()
                        .add(new XYChart.Series<>(FXCollections.observableArrayList(IntStream.range(0, POINTS)
                                .mapToObj(point -> new XYChart.Data<Number, Number>(point, 0))
                                .toList())));
            }
            return made;
        });
        return Frames.millis(() -> chart, 1600, 500, 9, frame -> {
            for (int line = 0; line < LINES; line++) {
                Series series = data.get(frame % 2).lines().get(line).series();
                for (int point = 0; point < POINTS; point++) {
                    chart.getData().get(line).getData().get(point).setYValue(series.value(point));
                }
            }
        });
    }

    private static ChartData waves(long seed) {
        Random noise = new Random(seed);
        Instant from = TestSources.START;
        long[] times = LongStream.range(0, POINTS)
                .map(second -> from.toEpochMilli() + second * 1000)
                .toArray();
        List<ChartData.Line> lines = IntStream.range(0, LINES)
                .mapToObj(line -> new ChartData.Line(
                        "card " + line,
                        new Series(
                                times,
                                IntStream.range(0, POINTS)
                                        .mapToDouble(point -> 50
                                                + 40 * Math.sin(point / 200.0 + line)
                                                + 10 * (noise.nextDouble() - 0.5))
                                        .toArray())))
                .toList();
        return new ChartData(from, from.plusSeconds(POINTS), Unit.PERCENT, 100, lines, "");
    }
}
