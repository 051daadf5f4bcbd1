package dev.pcmconsole.app.view.wall;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.tiles.Headline;
import dev.pcmconsole.app.kit.tiles.MissingSources;
import dev.pcmconsole.app.kit.tiles.Tiles;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.insight.Measure;
import dev.pcmconsole.model.insight.Totals;
import dev.pcmconsole.model.merge.TaskTally;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.text.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The figures of each board. They count fresh rows only, and are a dash where there is none. */
final class WallTiles {
    private final Texts texts;
    private final ScopedFleet scoped;
    private final Fleet fleet;
    private final Freshness freshness;
    private final Totals totals;

    WallTiles(ScopedFleet scoped, Texts texts) {
        this.texts = texts;
        this.scoped = scoped;
        fleet = scoped.scoped();
        freshness = scoped.freshness();
        totals = Totals.of(fleet);
    }

    List<Tiles.Tile> federation() {
        boolean known = totals.online() + totals.offline() + totals.late() > 0;
        long unknown = totals.participants() - totals.online() - totals.offline() - totals.late();
        Shown states = totals.offline() > 0 || unknown + totals.late() == 0
                ? count(Mark.BAD, "wall.offline", totals.offline())
                : unknown > 0
                        ? count(Mark.UNKNOWN, "wall.unknown", unknown)
                        : count(Mark.WARNING, "wall.late", totals.late());
        return Headline.of(fleet, totals).stream()
                .map(figure -> switch (figure) {
                    case PARTICIPANTS ->
                        tile("overview.online", known ? totals.online() : null, of(totals.participants()), states);
                    case GPUS -> pool("field.gpuUsed", totals.gpus());
                    case LOAD -> load();
                    case CORES -> cores();
                    case TASKS -> running();
                    case SERVING -> Tiles.serving(scoped, texts);
                    case NODES -> Tiles.nodes(scoped, texts);
                })
                .toList();
    }

    List<Tiles.Tile> nodes() {
        Map<Measure, Long> counts = Tiles.nodeCounts(scoped);
        long stale = fleet.nodes().stream().filter(freshness::isStale).count();
        long faulty = fresh(fleet.nodes()).stream().filter(Node::hasFaultyGpus).count();
        return Stream.concat(
                        Stream.of(
                                Tiles.nodes(scoped, texts),
                                tile(
                                        "wall.idleNodes",
                                        counts.isEmpty() ? null : counts.getOrDefault(Measure.NODES_IDLE, 0L),
                                        "",
                                        muted("wall.busyNodes", counts.getOrDefault(Measure.NODES_BUSY, 0L))),
                                tile(
                                        "wall.downNodes",
                                        counts.isEmpty() ? null : counts.getOrDefault(Measure.NODES_DOWN, 0L),
                                        "",
                                        faulty > 0
                                                ? count(Mark.BAD, "wall.faultyNodes", faulty)
                                                : count(Mark.UNKNOWN, "wall.uncounted", stale)),
                                cores()),
                        gpusIfAny())
                .toList();
    }

    /** What the schedulers tell of cards that nothing measures. */
    private List<Tiles.Tile> countedGpus() {
        Pool pool = totals.gpus();
        Long total = pool.total();
        Long used = pool.used();
        Long free = pool.free();
        List<Task> asking = fresh(fleet.tasks()).stream()
                .filter(task -> requireNonNullElse(task.gpus(), 0L) > 0 || task.sharesGpu())
                .toList();
        TaskTally tally = TaskTally.of(asking);
        long nodes = fresh(fleet.nodes()).stream()
                .filter(node -> requireNonNullElse(node.gpus().free(), 0L) > 0)
                .count();
        return List.of(
                pool("field.gpuUsed", pool),
                tile("wall.freeGpus", free, "", muted("wall.onNodes", nodes)),
                tile(
                        "wall.unavailableGpus",
                        total == null || used == null || free == null ? null : Math.max(0, total - used - free),
                        "",
                        muted("wall.unavailableGpus.note")),
                tile(
                        "wall.gpuTasks",
                        totals.running() == null ? null : tally.running(),
                        "",
                        muted("overview.pending", tally.pending())));
    }

    private Stream<Tiles.Tile> gpusIfAny() {
        return Objects.equals(totals.gpus().total(), 0L)
                ? Stream.empty()
                : Stream.of(pool("field.gpuUsed", totals.gpus()));
    }

    List<Tiles.Tile> gpus() {
        if (!MissingSources.measures(fleet)) {
            return countedGpus();
        }
        List<Gpu> cards = fresh(fleet.gpus()).stream().filter(Gpu::measured).toList();
        DoubleSummaryStatistics heat = figures(cards, Gpu::temperatureC);
        DoubleSummaryStatistics power = figures(cards, Gpu::powerWatts);
        long faulty = fresh(fleet.gpus()).stream()
                .filter(card -> !card.faults().isEmpty())
                .count();
        return List.of(
                pool("field.gpuUsed", totals.gpus()),
                load(),
                tile(
                        "wall.hottest",
                        heat.getCount() == 0 ? null : Math.round(heat.getMax()),
                        "°C",
                        count(
                                Mark.BAD,
                                "wall.hot",
                                cards.stream().filter(Gpu::hot).count())),
                tile(
                        "wall.measured",
                        cards.isEmpty() ? null : cards.size(),
                        "",
                        count(Mark.BAD, "wall.faulty", faulty)),
                tile(
                        "field.powerWatts",
                        power.getCount() == 0 ? null : Math.round(power.getSum() / 1000),
                        "kW",
                        muted("wall.ofCards", power.getCount())));
    }

    List<Tiles.Tile> queues() {
        Instant hourAgo = fleet.time().minus(Duration.ofHours(1));
        long failed = fresh(fleet.tasks()).stream()
                .filter(task -> task.state() == TaskState.FAILED
                        && task.ended() != null
                        && task.ended().isAfter(hourAgo))
                .count();
        Optional<Instant> waiting = fresh(fleet.tasks()).stream()
                .filter(task -> task.state() == TaskState.PENDING && !task.held())
                .map(Task::submitted)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder());
        Stream<Tiles.Tile> work = Stream.of(
                tile(
                        "overview.running",
                        totals.running(),
                        "",
                        count(Mark.UNKNOWN, "wall.uncounted", totals.staleTasks())),
                tile(
                        "wall.pending",
                        totals.pending(),
                        "",
                        waiting.map(since ->
                                        muted("wall.longest", texts.formats().age(since)))
                                .orElse(Shown.NOTHING)),
                tile("wall.failed", totals.running() == null ? null : failed, "", muted("wall.failed.note")),
                cores());
        return Stream.concat(work, gpusIfAny()).toList();
    }

    List<Tiles.Tile> serving() {
        List<ServingJob> jobs = fresh(fleet.serving());
        List<ServingJob> counted = jobs.stream()
                .filter(job -> job.desired() != null && job.available() != null)
                .toList();
        long available = (long) figures(counted, ServingJob::available).getSum();
        long desired = (long) figures(counted, ServingJob::desired).getSum();
        DoubleSummaryStatistics load = figures(jobs, ServingJob::gpuLoad);
        long down = jobs.stream()
                .filter(job -> job.health() == ServingHealth.NOT_READY)
                .count();
        return List.of(
                Tiles.serving(scoped, texts),
                tile(
                        "wall.instances",
                        counted.isEmpty() ? null : available,
                        of(desired),
                        count(down > 0 ? Mark.BAD : Mark.WARNING, "wall.missing", Math.max(0, desired - available))),
                tile(
                        "wall.notServing",
                        jobs.isEmpty() ? null : down,
                        "",
                        muted(
                                "wall.stopped",
                                jobs.stream()
                                        .filter(job -> job.health() == ServingHealth.STOPPED)
                                        .count())),
                jobs.stream().anyMatch(job -> job.metrics().requestsPerSecond() != null)
                        ? requests(jobs)
                        : tile(
                                "field.restarts",
                                jobs.isEmpty()
                                        ? null
                                        : jobs.stream()
                                                .mapToLong(ServingJob::restarts)
                                                .sum(),
                                "",
                                muted("wall.restarts.note")),
                !MissingSources.measures(fleet)
                        ? pool("field.gpuUsed", totals.gpus())
                        : tile(
                                "field.gpuLoadPercent",
                                load.getCount() == 0 ? null : Math.round(load.getAverage()),
                                "%",
                                muted("wall.ofServices", load.getCount())));
    }

    private Tiles.Tile pool(String titleKey, Pool pool) {
        return tile(titleKey, pool.used(), of(pool.total()), Tiles.poolNote(pool, totals, texts));
    }

    /** As a share: the counts are too long to read. */
    private Tiles.Tile cores() {
        Long used = totals.cpus().used();
        Long total = totals.cpus().total();
        return tile(
                "field.cpuUsed",
                used == null || total == null || total == 0 ? null : Math.round(100.0 * used / total),
                "%",
                Tiles.poolNote(totals.cpus(), totals, texts));
    }

    private Tiles.Tile load() {
        Double load = totals.gpuLoad();
        return tile(
                "field.gpuLoadPercent",
                load == null ? null : Math.round(load),
                "%",
                count(Mark.WARNING, "wall.idle", totals.idleGpus()));
    }

    private Tiles.Tile running() {
        return tile(
                "overview.running",
                totals.running(),
                "",
                muted("overview.pending", texts.formats().number(totals.pending())));
    }

    private Tiles.Tile requests(List<ServingJob> jobs) {
        DoubleSummaryStatistics rates = figures(jobs, job -> job.metrics().requestsPerSecond());
        return new Tiles.Tile(
                texts.get("field.requestsPerSecond"),
                texts.formats().quantity(rates.getSum(), Unit.RATE),
                "",
                muted("wall.inServices", rates.getCount()),
                Link.toRows(RowKind.ALERTS, ""));
    }

    private Tiles.Tile tile(String titleKey, @Nullable Number figure, String unit, Shown note) {
        return new Tiles.Tile(
                texts.get(titleKey),
                texts.formats().number(figure),
                figure == null ? "" : unit,
                figure == null ? muted("wall.noData") : note,
                Link.toRows(RowKind.ALERTS, ""));
    }

    private Shown count(Mark mark, String key, long count) {
        return count > 0 ? Shown.marked(mark, texts.get(key, count)) : muted(key, count);
    }

    private Shown muted(String key, Object... arguments) {
        return Shown.NOTHING.withAside(texts.get(key, arguments));
    }

    private String of(@Nullable Number total) {
        return total == null ? "" : "/ " + texts.formats().number(total);
    }

    private <R extends Row> List<R> fresh(List<R> rows) {
        return rows.stream().filter(row -> !freshness.isStale(row)).toList();
    }

    private static <R> DoubleSummaryStatistics figures(List<R> rows, Function<R, @Nullable Number> figure) {
        return rows.stream()
                .map(figure)
                .filter(Objects::nonNull)
                .mapToDouble(Number::doubleValue)
                .summaryStatistics();
    }
}
