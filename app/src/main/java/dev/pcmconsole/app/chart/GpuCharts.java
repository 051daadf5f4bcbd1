package dev.pcmconsole.app.chart;

import dev.pcmconsole.app.text.Formats;
import dev.pcmconsole.app.text.Texts;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.Series;
import dev.pcmconsole.model.query.Unit;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Makes the charts of groups of cards. */
public final class GpuCharts {
    /** Cards that make one line: their mean. */
    public record Group(String name, List<Gpu> cards) {}

    private final Texts texts;

    public GpuCharts(Texts texts) {
        this.texts = texts;
    }

    /** With more groups than colours, the mean of all comes first and only the largest groups follow. */
    public ChartData chart(Fleet fleet, List<Group> groups, GpuMetric metric) {
        List<Group> filled =
                groups.stream().filter(group -> !group.cards().isEmpty()).toList();
        List<Gpu> all = filled.stream()
                .flatMap(group -> group.cards().stream())
                .distinct()
                .toList();
        boolean crowded = filled.size() > ChartData.COLOURS;
        Stream<Group> drawn = crowded
                ? Stream.concat(Stream.of(new Group(texts.get("chart.meanOfAll", all.size()), all)), largest(filled))
                : filled.stream();
        List<ChartData.Line> lines = drawn.map(group ->
                        new ChartData.Line(group.name(), fleet.history().mean(group.cards(), metric)))
                .toList();
        Unit unit = metric.unit();
        String summary = lines.size() == 1 ? summary(lines.get(0).series(), unit) : "";
        if (crowded && lines.size() > 1) {
            summary = texts.get("chart.largest", lines.size() - 1, filled.size());
        }
        return new ChartData(
                fleet.time().minus(FrameRing.SPAN), fleet.time(), unit, ceiling(metric, all), lines, summary);
    }

    private static Stream<Group> largest(List<Group> groups) {
        return groups.stream()
                .filter(group -> group.cards().size() > 1)
                .sorted(Comparator.comparingInt(group -> -group.cards().size()))
                .limit(4);
    }

    private String summary(Series series, Unit unit) {
        DoubleSummaryStatistics values = series.statistics();
        Formats formats = texts.formats();
        return values.getCount() == 0
                ? ""
                : texts.get(
                        "chart.meanAndMax",
                        formats.quantity(values.getAverage(), unit),
                        formats.quantity(values.getMax(), unit));
    }

    private static double ceiling(GpuMetric metric, List<Gpu> cards) {
        return switch (metric) {
            case LOAD, TEMPERATURE -> 100;
            case MEMORY ->
                (double) cards.stream()
                        .map(Gpu::memoryTotalBytes)
                        .filter(Objects::nonNull)
                        .mapToLong(Long::longValue)
                        .max()
                        .orElse(0);
            case POWER, PCIE -> 0;
        };
    }
}
