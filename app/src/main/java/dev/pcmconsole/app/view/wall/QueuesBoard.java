package dev.pcmconsole.app.view.wall;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.tiles.Tiles;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kordamp.ikonli.feather.Feather;

/** The queues, those with an alert and then the longest first. */
final class QueuesBoard extends BoardView {
    private static final Set<AlertRule> QUEUE_RULES = Set.of(AlertRule.QUEUE_BACKED_UP, AlertRule.QUEUE_CLOSED);

    private final WallTable table;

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
        setMain(table);
    }

    @Override
    List<Tiles.Tile> tiles(ScopedFleet fleet) {
        return new WallTiles(fleet, texts).queues();
    }

    @Override
    Runnable main(ScopedFleet scoped) {
        List<Queue> queues = scoped.scoped().queues();
        Set<String> alerted = scoped.scoped().alerts().stream()
                .filter(alert ->
                        alert.active() && QUEUE_RULES.contains(alert.finding().rule()))
                .flatMap(alert -> alert.finding().members().stream())
                .collect(Collectors.toSet());
        List<WallTable.Line> lines = queues.stream()
                .sorted(Comparator.comparing((Queue row) -> scoped.freshness().isStale(row))
                        .thenComparing(row -> !alerted.contains(row.key()))
                        .thenComparingLong(row -> -row.pendingTasks())
                        .thenComparingLong(row -> -row.runningTasks())
                        .thenComparing(Row::key))
                .limit(WallTable.MOST)
                .map(row -> line(
                        row, alerted.contains(row.key()), scoped.freshness().isStale(row)))
                .toList();
        return () -> table.show(lines, queues.size());
    }

    private WallTable.Line line(Queue row, boolean alerted, boolean stale) {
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
                        Shown.marked(
                                        stale ? Mark.UNKNOWN : alerted || row.closed() ? Mark.WARNING : Mark.GOOD,
                                        row.name())
                                .withAside(row.participant().name()),
                        stale
                                ? Shown.text(texts.get("wall.oldRow"))
                                : row.closed()
                                        ? Shown.text(row.down() ? texts.get("queues.down") : texts.get("queues.closed"))
                                        : share,
                        Shown.text(formats.number(row.running())),
                        Shown.text(formats.number(row.pending())),
                        Shown.text(stale ? null : formats.age(row.waitingSince()))),
                stale);
    }
}
