package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.app.kit.export.CsvExport;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.PngExport;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.Series;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.services.system.AtomicFiles;
import dev.pcmconsole.services.system.TextFiles;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javafx.scene.SnapshotParameters;
import javafx.scene.image.Image;
import javafx.scene.layout.Region;
import javafx.scene.transform.Scale;
import org.jspecify.annotations.Nullable;

/** Saves a row of charts as it is shown: as a picture, or as its samples. */
final class ChartExports {
    private record Sample(
            Instant time,
            String figure,
            String unit,
            String series,
            @Nullable Double value) {}

    private static final List<Field<Sample>> FIELDS = List.of(
            new Field.Time<>("time", Sample::time),
            new Field.Text<>("series", Sample::series),
            new Field.Text<>("figure", Sample::figure),
            new Field.Quantity<>("value", Unit.COUNT, Sample::value),
            new Field.Text<>("unit", Sample::unit));

    private interface Saver {
        void save(Path file) throws IOException;
    }

    private final Region strip;
    private final StripModel model;
    private final ViewContext context;

    ChartExports(Region strip, StripModel model, ViewContext context) {
        this.strip = strip;
        this.model = model;
        this.context = context;
    }

    void png() {
        SnapshotParameters parameters = new SnapshotParameters();
        double scale = PixelImage.scaleOf(strip).getValue().doubleValue();
        parameters.setTransform(new Scale(scale, scale));
        Image picture = strip.snapshot(parameters, null);
        save("png", file -> PngExport.write(picture, file));
    }

    /** One line for each sample. A gap has no value. */
    void csv() {
        StripModel.Content content = model.content.get();
        if (content != null) {
            save(
                    "csv",
                    file -> AtomicFiles.write(file, out -> {
                        out.write('\uFEFF');
                        CsvExport.write(FIELDS, samples(content.charts()), out);
                    }));
        }
    }

    private static List<Sample> samples(Map<GpuMetric, ChartData> charts) {
        List<Sample> samples = new ArrayList<>();
        charts.forEach((metric, data) -> data.lines().forEach(line -> {
            Series series = line.series();
            for (int i = 0; i < series.size(); i++) {
                double value = series.value(i);
                samples.add(new Sample(
                        Instant.ofEpochMilli(series.millis(i)),
                        Names.of(metric),
                        Names.of(data.unit()),
                        line.name(),
                        Double.isNaN(value) ? null : Math.rint(value * 100) / 100));
            }
        }));
        return samples;
    }

    private void save(String extension, Saver saver) {
        Texts texts = context.texts();
        context.files()
                .saveAs((context.backend().demo() ? "DEMO-" : "") + "gpu-charts." + extension)
                .ifPresent(file -> context.background()
                        .call(
                                () -> {
                                    try {
                                        saver.save(file);
                                        return Shown.marked(Mark.DONE, texts.get("chart.exported", file.toString()));
                                    } catch (IOException e) {
                                        return Shown.marked(
                                                Mark.BAD, texts.get("table.notExported", TextFiles.explain(file, e)));
                                    }
                                },
                                context.notices()));
    }
}
