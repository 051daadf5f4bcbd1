package dev.pcmconsole.app.view.wall;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.chart.ChartGrid;
import dev.pcmconsole.app.kit.chart.TrendCharts;
import dev.pcmconsole.app.kit.chart.TrendData;
import dev.pcmconsole.app.kit.tiles.Ranking;
import dev.pcmconsole.app.kit.tiles.Rankings;
import dev.pcmconsole.app.kit.tiles.Tiles;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.kordamp.ikonli.feather.Feather;

/** The model services, the least healthy first. */
final class ServingBoard extends BoardView {
    private final WallTable table;
    private final ChartGrid charts;

    ServingBoard(Texts texts) {
        super(Board.SERVING, texts);
        table = new WallTable(
                texts.get("wall.services"),
                Stream.of("field.name", "field.health", "field.instances", "field.gpuLoadPercent")
                        .map(texts::get)
                        .toList(),
                List.of(92, 64, 64),
                new EmptyState.Words(Feather.INBOX, texts.get("wall.noData"), texts.get("wall.noServing")),
                texts);
        charts = new ChartGrid(GAP, link -> {}, texts);
        setMain(table, charts);
    }

    @Override
    List<Tiles.Tile> tiles(ScopedFleet fleet) {
        return new WallTiles(fleet, texts).serving();
    }

    @Override
    List<Ranking> rankings(Rankings all) {
        return List.of(all.holders(), all.failures());
    }

    @Override
    Runnable main(ScopedFleet scoped, RecentPast past) {
        List<ServingJob> jobs = scoped.scoped().serving();
        List<WallTable.Line> lines = jobs.stream()
                .sorted(Comparator.comparing(ServingJob::health)
                        .thenComparingLong(job -> -requireNonNullElse(job.desired(), 0L))
                        .thenComparing(ServingJob::key))
                .limit(WallTable.MOST)
                .map(job -> line(job, scoped))
                .toList();
        List<TrendData> trends = jobs.isEmpty() || jobs.size() > WallTable.FEW
                ? List.of()
                : new TrendCharts(scoped, past, texts).of(TrendData.Kind.GPUS, TrendData.Kind.CORES);
        return () -> {
            table.show(lines, jobs.size(), !trends.isEmpty());
            charts.show(null, trends, scoped.whole());
            Styled.show(charts, !trends.isEmpty());
        };
    }

    private static Mark mark(ServingHealth health) {
        return switch (health) {
            case NOT_READY -> Mark.BAD;
            case DEGRADED -> Mark.WARNING;
            case STARTING -> Mark.WAITING;
            case READY -> Mark.GOOD;
            case STOPPED -> Mark.OFF;
            case UNKNOWN -> Mark.UNKNOWN;
        };
    }

    private WallTable.Line line(ServingJob job, ScopedFleet scoped) {
        boolean stale = scoped.freshness().isStale(job);
        return new WallTable.Line(
                List.of(
                        Shown.text(job.name() + (job.version() == null ? "" : " " + job.version()))
                                .withAside(requireNonNullElse(job.participantName(), "")),
                        stale ? whyStale(job, scoped) : Shown.marked(mark(job.health()), texts.word(job.health())),
                        Shown.text(formats.number(job.available()) + " / " + formats.number(job.desired())),
                        Shown.text(formats.quantity(job.gpuLoad(), Unit.PERCENT))),
                stale);
    }
}
