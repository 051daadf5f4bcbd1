package dev.pcmconsole.app.kit.tiles;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.insight.Measure;
import dev.pcmconsole.model.insight.Totals;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The overview's headline figures, as plain data. Each says what it covers. */
public final class Tiles {
    public record Tile(String title, String figure, String unit, Shown note, Link link) {}

    private final Texts texts;
    private final Formats formats;
    private final Totals totals;

    private Tiles(Totals totals, Texts texts) {
        this.totals = totals;
        this.texts = texts;
        formats = texts.formats();
    }

    public static List<Tile> of(ScopedFleet fleet, Texts texts) {
        Totals totals = Totals.of(fleet.scoped());
        Tiles tiles = new Tiles(totals, texts);
        return Headline.of(fleet.scoped(), totals).stream()
                .map(figure -> switch (figure) {
                    case PARTICIPANTS -> tiles.participants();
                    case GPUS -> tiles.pool("field.gpuUsed", totals.gpus(), Link.toRows(RowKind.NODES, "gpuTotal>0"));
                    case LOAD -> tiles.load();
                    case CORES -> tiles.pool("field.cpuUsed", totals.cpus(), Link.toRows(RowKind.NODES, ""));
                    case TASKS -> tiles.tasks();
                    case SERVING -> serving(fleet, texts);
                    case NODES -> nodes(fleet, texts);
                })
                .toList();
    }

    /** How many of the nodes that have a current reading are in each group of states. */
    public static Map<Measure, Long> nodeCounts(ScopedFleet fleet) {
        return fleet.scoped().nodes().stream()
                .filter(node -> !fleet.freshness().isStale(node))
                .collect(Collectors.groupingBy(node -> Measure.of(node.state()), Collectors.counting()));
    }

    /** The nodes that take work, of those that have a current reading. */
    public static Tile nodes(ScopedFleet fleet, Texts texts) {
        Map<Measure, Long> counts = nodeCounts(fleet);
        long all = counts.values().stream().mapToLong(Long::longValue).sum();
        long idle = counts.getOrDefault(Measure.NODES_IDLE, 0L);
        long down = counts.getOrDefault(Measure.NODES_DOWN, 0L);
        long closed = counts.getOrDefault(Measure.NODES_CLOSED, 0L);
        long unknown = counts.getOrDefault(Measure.NODES_UNKNOWN, 0L);
        String title = texts.get("overview.inService");
        Link link = Link.toRows(
                RowKind.NODES, down + closed > 0 ? Measure.nodeFilter(Measure.NODES_CLOSED, Measure.NODES_DOWN) : "");
        if (all == unknown) {
            return new Tile(title, Formats.UNKNOWN, "", muted(texts.get("wall.noData")), link);
        }
        Shown note = muted(texts.get("overview.idleNodes", idle));
        if (down > 0) {
            note = Shown.marked(Mark.BAD, texts.get("overview.downNodes", down))
                    .withAside(closed > 0 ? "· " + texts.get("overview.closedNodes", closed) : "");
        } else if (closed > 0) {
            note = Shown.marked(Mark.WARNING, texts.get("overview.closedNodes", closed));
        } else if (unknown > 0) {
            note = Shown.marked(Mark.UNKNOWN, texts.get("overview.unknown", unknown));
        }
        return new Tile(
                title,
                texts.formats().number(all - down - closed - unknown),
                "/ " + texts.formats().number(all),
                note,
                link);
    }

    /** Of the services that should be serving, and have a current reading. */
    public static Tile serving(ScopedFleet fleet, Texts texts) {
        List<ServingHealth> states = fleet.scoped().serving().stream()
                .filter(job -> !fleet.freshness().isStale(job))
                .map(ServingJob::health)
                .filter(health -> health != ServingHealth.STOPPED)
                .toList();
        long lacking = states.stream().filter(ServingHealth::belowDesired).count();
        String title = texts.get("overview.healthy");
        Link link = Link.toRows(RowKind.SERVING, lacking > 0 ? "health:not_ready,degraded" : "");
        if (states.isEmpty()) {
            return new Tile(title, Formats.UNKNOWN, "", muted(texts.get("wall.noData")), link);
        }
        String note = texts.get("overview.degraded", lacking);
        return new Tile(
                title,
                texts.formats().number(Collections.frequency(states, ServingHealth.READY)),
                "/ " + texts.formats().number(states.size()),
                lacking > 0
                        ? Shown.marked(states.contains(ServingHealth.NOT_READY) ? Mark.BAD : Mark.WARNING, note)
                        : muted(note),
                link);
    }

    private Tile participants() {
        long unknown = totals.participants() - totals.online() - totals.offline() - totals.late();
        Shown note = muted(texts.get("overview.sources", totals.answeringSources(), totals.sources()));
        if (totals.offline() > 0) {
            note = Shown.marked(Mark.BAD, texts.get("overview.offline", totals.offline()));
        } else if (totals.late() > 0) {
            note = Shown.marked(Mark.WARNING, texts.get("overview.late", totals.late()));
        }
        if (unknown > 0) {
            String words = texts.get("overview.unknown", unknown);
            note = note.mark() == null ? Shown.marked(Mark.UNKNOWN, words) : note.withAside("· " + words);
        }
        return new Tile(
                texts.get("overview.online"),
                formats.number(unknown == totals.participants() ? null : totals.online()),
                totals.participants() == 0 ? "" : "/ " + formats.number(totals.participants()),
                note,
                Link.toRows(RowKind.PARTICIPANTS, totals.offline() > 0 ? "state:offline" : ""));
    }

    private Tile pool(String titleKey, Pool pool, Link link) {
        return new Tile(
                texts.get(titleKey),
                formats.number(pool.used()),
                pool.total() == null ? "" : "/ " + formats.number(pool.total()),
                poolNote(pool, totals, texts),
                link);
    }

    /** With one participant, what is free says more than "1 of 1 participants" does. */
    public static Shown poolNote(Pool pool, Totals totals, Texts texts) {
        Long free = pool.free();
        return muted(
                totals.participants() == 1 && free != null
                        ? texts.get("overview.freeCount", free)
                        : texts.get("overview.covers", totals.covered(), totals.participants()));
    }

    private Tile load() {
        Double load = totals.gpuLoad();
        boolean idle = totals.idleGpus() > 0;
        Shown note = idle
                ? Shown.marked(Mark.WARNING, texts.get("overview.idle", totals.idleGpus()))
                : muted(texts.get("overview.measured", totals.measuredGpus()));
        return new Tile(
                texts.get("field.gpuLoadPercent"),
                formats.number(load == null ? null : Math.round(load)),
                load == null ? "" : idle ? "% · " + texts.get("overview.ofMeasured", totals.measuredGpus()) : "%",
                note,
                Link.toRows(RowKind.GPUS, idle ? "state:idle" : ""));
    }

    private Tile tasks() {
        String pending = texts.get("overview.pending", formats.number(totals.pending()));
        return new Tile(
                texts.get("overview.running"),
                formats.number(totals.running()),
                "",
                muted(
                        totals.staleTasks() > 0
                                ? pending + " · " + texts.get("overview.uncounted", totals.staleTasks())
                                : pending),
                Link.toRows(RowKind.TASKS, "state:running"));
    }

    private static Shown muted(String text) {
        return Shown.NOTHING.withAside(text);
    }
}
