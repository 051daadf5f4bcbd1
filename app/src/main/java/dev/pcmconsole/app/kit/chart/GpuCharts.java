package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.Series;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the charts of groups of cards. */
public final class GpuCharts {
    private static final int MOST_LINES = 64;
    private static final int LARGEST = 4;

    /**
     * Cards whose mean is drawn as one line.
     *
     * @param whileHeld the group is a task, a serving job or a tenant, so samples from before it held the cards are
     *     left out
     * @param during the only time whose samples are drawn, for cards that have since been given back
     * @param remark what the reader must know of the line, such as that the card was shared
     */
    public record Group(
            String name,
            List<Gpu> cards,
            boolean whileHeld,
            @Nullable TimeRange during,
            String remark) {
        public Group(String name, List<Gpu> cards, boolean whileHeld) {
            this(name, cards, whileHeld, null, "");
        }

        public Group(String name, List<Gpu> cards) {
            this(name, cards, false);
        }
    }

    private final Texts texts;

    public GpuCharts(Texts texts) {
        this.texts = texts;
    }

    /** The past hour. */
    public ChartData chart(Fleet fleet, List<Group> groups, GpuMetric metric) {
        return chart(fleet.history(), TimeRange.ending(fleet.time(), FrameRing.SPAN), groups, metric);
    }

    /**
     * With more groups than colours, the first line is the mean of all. It is followed by every group if each is one
     * card, and otherwise by the largest groups.
     */
    public ChartData chart(GpuHistory history, TimeRange window, List<Group> groups, GpuMetric metric) {
        List<Group> filled =
                groups.stream().filter(group -> !group.cards().isEmpty()).toList();
        List<Gpu> all = cardsOf(filled);
        List<Group> drawn = filled;
        if (filled.size() > ChartData.COLOURS) {
            Group mean = new Group(
                    texts.get("chart.meanOfAll", all.size()),
                    all,
                    filled.stream().allMatch(Group::whileHeld),
                    commonTime(filled),
                    "");
            boolean eachCard = filled.size() == all.size() && all.size() <= MOST_LINES;
            drawn = Stream.concat(Stream.of(mean), eachCard ? filled.stream() : largest(filled))
                    .toList();
        }
        List<ChartData.Line> lines = drawn.stream()
                .map(group -> new ChartData.Line(
                        group.name(),
                        within(within(history.mean(group.cards(), metric, group.whileHeld()), window), group.during())))
                .toList();
        String summary = "";
        if (lines.size() == 1) {
            summary = summary(lines.get(0).series(), metric.unit());
        } else if (lines.size() > 1 && lines.size() < filled.size()) {
            summary = texts.get("chart.largest", lines.size() - 1, filled.size());
        }
        if (all.stream().anyMatch(card -> card.estimated(metric))) {
            summary = texts.get("chart.estimate") + (summary.isEmpty() ? "" : " · " + summary);
        }
        if (!history.warnings(all, metric, window.from(), window.to()).isEmpty()) {
            summary = texts.get("chart.incomplete") + (summary.isEmpty() ? "" : " · " + summary);
        }
        return new ChartData(window.from(), window.to(), metric.unit(), ceiling(metric, all), lines, summary);
    }

    /** A line for each card. */
    public static List<Group> each(List<Gpu> cards, boolean whileHeld) {
        return cards.stream()
                .map(card -> new Group(card.name(), List.of(card), whileHeld))
                .toList();
    }

    static List<Gpu> cardsOf(List<Group> groups) {
        Set<String> seen = new HashSet<>();
        return groups.stream()
                .flatMap(group -> group.cards().stream())
                .filter(card -> seen.add(card.key()))
                .toList();
    }

    private static Series within(Series series, @Nullable TimeRange time) {
        return time == null
                ? series
                : series.between(time.from().toEpochMilli(), time.to().toEpochMilli());
    }

    /** The time that all groups have in common, outside which their mean would take in the work of others. */
    private static @Nullable TimeRange commonTime(List<Group> groups) {
        return groups.stream()
                .map(Group::during)
                .filter(Objects::nonNull)
                .reduce((one, other) -> new TimeRange(
                        Collections.max(List.of(one.from(), other.from())),
                        Collections.min(List.of(one.to(), other.to()))))
                .orElse(null);
    }

    private static Stream<Group> largest(List<Group> groups) {
        return groups.stream()
                .filter(group -> group.cards().size() > 1)
                .sorted(Comparator.comparingInt(group -> -group.cards().size()))
                .limit(LARGEST);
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
