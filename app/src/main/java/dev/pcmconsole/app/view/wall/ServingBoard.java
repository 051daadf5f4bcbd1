package dev.pcmconsole.app.view.wall;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.chart.ChartGrid;
import dev.pcmconsole.app.kit.chart.TrendCharts;
import dev.pcmconsole.app.kit.chart.TrendData;
import dev.pcmconsole.app.kit.serving.RequestWords;
import dev.pcmconsole.app.kit.tiles.Ranking;
import dev.pcmconsole.app.kit.tiles.Rankings;
import dev.pcmconsole.app.kit.tiles.Tiles;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingVersion;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The model services, the least healthy first. */
final class ServingBoard extends BoardView {
    private final WallTable table;
    private final WallTable requestsTable;
    private final ChartGrid charts;

    ServingBoard(Texts texts) {
        super(Board.SERVING, texts);
        EmptyState.Words none =
                new EmptyState.Words(Feather.INBOX, texts.get("wall.noData"), texts.get("wall.noServing"));
        requestsTable = new WallTable(
                texts.get("wall.services"),
                Stream.of(
                                "field.name",
                                "field.health",
                                "field.instances",
                                "wall.requests",
                                "field.errorPercent",
                                "wall.latency")
                        .map(texts::get)
                        .toList(),
                List.of(84, 60, 42, 50, 54),
                none,
                texts);
        table = new WallTable(
                texts.get("wall.services"),
                Stream.of("field.name", "field.health", "field.instances", "field.gpuLoadPercent")
                        .map(texts::get)
                        .toList(),
                List.of(92, 64, 64),
                none,
                texts);
        charts = new ChartGrid(GAP, link -> {}, texts);
        setMain(table, requestsTable, charts);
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
        boolean measured = jobs.stream().anyMatch(job -> job.metrics().measured());
        Map<String, AlertRule> troubles = troubles(scoped);
        List<WallTable.Line> lines = jobs.stream()
                .sorted(Comparator.comparing(
                                (ServingJob job) -> !job.health().belowDesired() && !troubles.containsKey(job.key()))
                        .thenComparing(ServingJob::health)
                        .thenComparingDouble(
                                job -> -requireNonNullElse(job.metrics().requestsPerSecond(), 0.0))
                        .thenComparingLong(job -> -requireNonNullElse(job.desired(), 0L))
                        .thenComparing(ServingJob::key))
                .limit(WallTable.MOST)
                .map(job -> line(job, scoped, measured, troubles.get(job.key())))
                .toList();
        List<TrendData> trends = jobs.isEmpty() || jobs.size() > WallTable.FEW
                ? List.of()
                : new TrendCharts(scoped, past, texts).of(TrendData.Kind.GPUS, TrendData.Kind.CORES);
        return () -> {
            Styled.show(table, !measured);
            Styled.show(requestsTable, measured);
            (measured ? requestsTable : table).show(lines, jobs.size(), !trends.isEmpty());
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

    /** The rule of the most urgent alert about each job's requests. */
    private static Map<String, AlertRule> troubles(ScopedFleet scoped) {
        Map<String, AlertRule> rules = new HashMap<>();
        for (Alert alert : scoped.scoped().alerts()) {
            AlertRule rule = alert.finding().rule();
            if (alert.state() == AlertState.FIRING
                    && (rule == AlertRule.SERVING_ERRORS || rule == AlertRule.SERVING_SATURATED)) {
                alert.finding().members().forEach(job -> rules.putIfAbsent(job, rule));
            }
        }
        return rules;
    }

    private WallTable.Line line(ServingJob job, ScopedFleet scoped, boolean measured, @Nullable AlertRule trouble) {
        boolean stale = scoped.freshness().isStale(job);
        Shown health = trouble == null || job.health().belowDesired()
                ? Shown.marked(mark(job.health()), texts.word(job.health()))
                : Shown.marked(
                        Mark.WARNING,
                        texts.get(
                                trouble == AlertRule.SERVING_ERRORS
                                        ? "alerts.brief.errors"
                                        : "alerts.brief.saturated"));
        List<Shown> cells = new ArrayList<>(List.of(
                Shown.text(job.name() + (job.version() == null ? "" : " " + job.version()))
                        .withAside(requireNonNullElse(job.participantName(), "")),
                stale ? whyStale(job, scoped) : health,
                Shown.text(formats.number(job.available()) + " / " + formats.number(job.desired()))));
        if (measured) {
            RequestWords words = new RequestWords(new Presenter(texts));
            ServingVersion version = ServingVersion.of(job);
            cells.addAll(List.of(
                    words.requests(version),
                    words.errors(job.metrics()),
                    words.percentile(job.metrics().latencyP95())));
        } else {
            cells.add(Shown.text(formats.quantity(job.gpuLoad(), Unit.PERCENT)));
        }
        return new WallTable.Line(cells, stale);
    }
}
