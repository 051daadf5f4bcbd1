package dev.pcmconsole.app.view.wall;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.chart.ChartGrid;
import dev.pcmconsole.app.kit.chart.TrendCharts;
import dev.pcmconsole.app.kit.chart.TrendData;
import dev.pcmconsole.app.kit.tiles.Ranking;
import dev.pcmconsole.app.kit.tiles.Rankings;
import dev.pcmconsole.app.kit.tiles.Tiles;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The queues, those with an alert and then the longest first. Where there are no queues, the tenants stand in. */
final class QueuesBoard extends BoardView {
    private final WallTable table;
    private final WallTable tenants;
    private final ChartGrid charts;

    QueuesBoard(Texts texts) {
        super(Board.QUEUES, texts);
        table = new WallTable(
                texts.word(RowKind.QUEUES),
                Stream.of("field.queue", "wall.allocated", "field.runningTasks", "field.pendingTasks", "wall.wait")
                        .map(texts::get)
                        .toList(),
                List.of(120, 54, 54, 92),
                new EmptyState.Words(Feather.INBOX, texts.get("wall.noData"), texts.get("queues.sourceHint")),
                texts);
        tenants = new WallTable(
                texts.word(RowKind.TENANTS),
                Stream.of("field.tenant", "field.tenants.gpus", "field.runningTasks", "field.pendingTasks")
                        .map(texts::get)
                        .toList(),
                List.of(120, 54, 54),
                new EmptyState.Words(Feather.INBOX, texts.get("wall.noData"), ""),
                texts);
        charts = new ChartGrid(GAP, link -> {}, texts);
        setMain(table, tenants, charts);
    }

    @Override
    List<Tiles.Tile> tiles(ScopedFleet fleet) {
        return new WallTiles(fleet, texts).queues();
    }

    @Override
    List<Ranking> rankings(Rankings all) {
        return List.of(all.waiting(), all.failures());
    }

    @Override
    Runnable main(ScopedFleet scoped, RecentPast past) {
        List<Queue> queues = scoped.scoped().queues();
        Map<String, Mark> alerted = gravest(
                scoped.scoped(),
                alert -> alert.finding().board() == Board.QUEUES ? alert.finding().members().stream() : Stream.empty());
        List<WallTable.Line> lines = queues.stream()
                .sorted(Comparator.comparing((Queue row) -> scoped.freshness().isStale(row))
                        .thenComparing(row -> !alerted.containsKey(row.key()))
                        .thenComparingLong(row -> -row.pendingTasks())
                        .thenComparingLong(row -> -row.runningTasks())
                        .thenComparing(Row::key))
                .limit(WallTable.MOST)
                .map(row -> line(row, alerted.get(row.key()), scoped))
                .toList();
        List<Tenant> owners = queues.isEmpty() && Rankings.applyTo(scoped.scoped())
                ? scoped.scoped().tenants()
                : List.of();
        Pool gpus =
                scoped.scoped().participants().stream().map(Participant::gpus).reduce(Pool.UNKNOWN, Pool::plus);
        List<WallTable.Line> ownerLines = owners.stream()
                .sorted(Comparator.comparingLong((Tenant row) -> -requireNonNullElse(row.pendingTasks(), 0L))
                        .thenComparingLong(row -> -requireNonNullElse(row.runningTasks(), 0L))
                        .thenComparingLong(row -> -requireNonNullElse(row.gpus(), 0L))
                        .thenComparing(Tenant::name))
                .limit(WallTable.MOST)
                .map(row -> line(row, gpus.total(), scoped.freshness().isStale(row)))
                .toList();
        int rows = queues.size() + owners.size();
        List<TrendData> trends = rows == 0 || rows > WallTable.FEW
                ? List.of()
                : new TrendCharts(scoped, past, texts).of(TrendData.Kind.TASKS, TrendData.Kind.CORES);
        return () -> {
            table.show(lines, queues.size(), !trends.isEmpty());
            tenants.show(ownerLines, owners.size(), !trends.isEmpty());
            charts.show(null, trends, scoped.whole());
            Styled.show(table, owners.isEmpty());
            Styled.show(tenants, !owners.isEmpty());
            Styled.show(charts, !trends.isEmpty());
        };
    }

    private WallTable.Line line(Tenant row, @Nullable Long allGpus, boolean stale) {
        Presenter show = new Presenter(texts);
        Shown held = row.gpusAtLeast() ? show.count(row.gpus(), true) : show.share(row.gpus(), allGpus, Unit.COUNT);
        return new WallTable.Line(
                List.of(
                        Shown.text(row.name()).withAside(stale ? texts.get("wall.oldRow") : ""),
                        held,
                        Shown.text(formats.number(row.runningTasks())),
                        Shown.text(formats.number(row.pendingTasks()))),
                stale);
    }

    private WallTable.Line line(Queue row, @Nullable Mark alert, ScopedFleet scoped) {
        boolean stale = scoped.freshness().isStale(row);
        Shown old = whyStale(row, scoped);
        Mark mark =
                stale ? requireNonNull(old.mark()) : requireNonNullElse(alert, row.closed() ? Mark.WARNING : Mark.GOOD);
        boolean cards =
                requireNonNullElse(row.gpus().total(), 0L) > 0 && row.gpus().used() != null;
        Pool pool = cards ? row.gpus() : row.cpus();
        Long used = pool.used();
        Long total = pool.total();
        Shown share = used == null || total == null || total == 0
                ? Shown.text(null)
                : Shown.bar((double) used / total, formats.quantity(100.0 * used / total, Unit.PERCENT))
                        .withAside(cards ? "GPU" : "CPU");
        return new WallTable.Line(
                List.of(
                        Shown.marked(mark, row.name())
                                .withAside(row.participant().name()),
                        stale
                                ? old
                                : row.closed()
                                        ? Shown.text(row.down() ? texts.get("queues.down") : texts.get("queues.closed"))
                                        : share,
                        Shown.text(formats.number(row.running())),
                        Shown.text(formats.number(row.pending())),
                        Shown.text(stale ? null : formats.age(row.waitingSince()))),
                stale);
    }
}
