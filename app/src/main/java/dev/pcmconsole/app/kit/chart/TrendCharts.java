package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.insight.Measure;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.insight.Trend;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.services.text.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the charts of allocation, tasks and nodes, off the FX thread. */
public final class TrendCharts {
    /** The time axis grows from this to an hour, so that the first minutes are not squeezed into its last pixels. */
    private static final Duration LEAST_SPAN = Duration.ofMinutes(5);

    /** Left out while they are zero, since they mostly are. They come last, so that the other lines keep their colours. */
    private static final Set<Measure> RARE =
            EnumSet.of(Measure.GPUS_UNAVAILABLE, Measure.CORES_UNAVAILABLE, Measure.NODES_UNKNOWN);

    private record Wanted(Measure measure, String nameKey, Link link) {}

    private final Texts texts;
    private final Fleet fleet;
    private final Trend trend;
    private final boolean ofTenant;

    public TrendCharts(ScopedFleet scoped, RecentPast past, Texts texts) {
        this.texts = texts;
        fleet = scoped.scoped();
        trend = new Trend(past.censuses(), scoped.whole(), fleet, scoped.scope());
        ofTenant = scoped.scope().tenant() != null;
    }

    /** Those of the kinds of which anything is known. A site with no GPUs has no chart of them. */
    public List<TrendData> of(TrendData.Kind... kinds) {
        return Stream.of(kinds).map(this::chart).flatMap(Optional::stream).toList();
    }

    private Optional<TrendData> chart(TrendData.Kind kind) {
        List<Wanted> wanted = wanted(kind);
        List<TrendData.Part> parts = new ArrayList<>();
        List<ChartData.Line> lines = new ArrayList<>();
        long covered = Long.MAX_VALUE;
        for (Wanted part : wanted) {
            Trend.Line line = trend.of(part.measure());
            if (!RARE.contains(part.measure()) || line.series().peak() > 0) {
                String name = texts.get(part.nameKey());
                parts.add(new TrendData.Part(name, figure(part.measure(), line.now()), line.now(), part.link()));
                lines.add(new ChartData.Line(name, line.series()));
                covered = line.series().size() == 0 ? covered : Math.min(covered, line.covered());
            }
        }
        boolean anything = kind == TrendData.Kind.TASKS
                ? lines.get(0).series().size() > 0
                : lines.stream().anyMatch(line -> line.series().peak() > 0);
        if (!anything) {
            return Optional.empty();
        }
        LongSummaryStatistics times = lines.stream()
                .map(ChartData.Line::series)
                .flatMapToLong(series -> IntStream.range(0, series.size())
                        .filter(i -> !Double.isNaN(series.value(i)))
                        .mapToLong(series::millis))
                .summaryStatistics();
        Instant from = Collections.min(
                List.of(Instant.ofEpochMilli(times.getMin()), fleet.time().minus(LEAST_SPAN)));
        int all = fleet.participants().size();
        String summary = parts.stream().allMatch(part -> Double.isNaN(part.now()))
                ? texts.get("wall.noData")
                : covered < all ? texts.get("overview.covers", covered, all) : "";
        return Optional.of(new TrendData(
                kind,
                title(kind),
                parts,
                new ChartData(from, fleet.time(), Unit.COUNT, 0, lines, summary),
                Duration.ofMillis(times.getMax() - times.getMin())));
    }

    private String title(TrendData.Kind kind) {
        return switch (kind) {
            case GPUS -> texts.word(RowKind.GPUS);
            case CORES -> texts.get("overview.cores");
            case TASKS -> texts.word(RowKind.TASKS);
            case NODES -> texts.word(RowKind.NODES);
        };
    }

    private List<Wanted> wanted(TrendData.Kind kind) {
        return switch (kind) {
            case GPUS ->
                pool("gpu", Measure.GPUS_HELD, Measure.GPUS_ALLOCATED, Measure.GPUS_FREE, Measure.GPUS_UNAVAILABLE);
            case CORES ->
                pool("cpu", Measure.CORES_HELD, Measure.CORES_ALLOCATED, Measure.CORES_FREE, Measure.CORES_UNAVAILABLE);
            case TASKS ->
                List.of(
                        new Wanted(Measure.RUNNING, "field.runningTasks", Link.toRows(RowKind.TASKS, "state:running")),
                        new Wanted(Measure.PENDING, "field.pendingTasks", Link.toRows(RowKind.TASKS, "state:pending")));
            case NODES ->
                List.of(
                        nodes(Measure.NODES_BUSY, "overview.busy"),
                        nodes(Measure.NODES_IDLE, "word.NodeState.idle"),
                        nodes(Measure.NODES_CLOSED, "overview.closed"),
                        nodes(Measure.NODES_DOWN, "word.NodeState.down"),
                        nodes(Measure.NODES_UNKNOWN, "word.NodeState.unknown"));
        };
    }

    /** In a tenant's scope, what the tenant holds stands beside what is allocated to anyone. */
    private List<Wanted> pool(String field, Measure held, Measure allocated, Measure free, Measure unavailable) {
        Link used = Link.toRows(RowKind.NODES, field + "Used>0");
        Wanted unused = new Wanted(free, "overview.free", Link.toRows(RowKind.NODES, field + "Free>0"));
        return ofTenant
                ? List.of(
                        new Wanted(held, "overview.ofTenant", Link.toRows(RowKind.TASKS, "state:running,suspended")),
                        unused,
                        new Wanted(allocated, "overview.ofAll", used))
                : List.of(
                        new Wanted(allocated, "overview.allocated", used),
                        unused,
                        new Wanted(
                                unavailable,
                                "word.NodeState.unavailable",
                                Link.toRows(
                                        RowKind.NODES,
                                        field + "Total>0 "
                                                + Measure.nodeFilter(Measure.NODES_CLOSED, Measure.NODES_DOWN))));
    }

    private static Wanted nodes(Measure measure, String nameKey) {
        return new Wanted(measure, nameKey, Link.toRows(RowKind.NODES, Measure.nodeFilter(measure)));
    }

    private String figure(Measure measure, double now) {
        boolean atLeast =
                (measure == Measure.GPUS_HELD && trend.of(Measure.GPUS_UNSTATED).now() > 0)
                        || (measure == Measure.CORES_HELD
                                && trend.of(Measure.CORES_UNSTATED).now() > 0);
        return (atLeast ? "≥ " : "") + texts.formats().number(Double.isNaN(now) ? null : now);
    }
}
