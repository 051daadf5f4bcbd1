package dev.pcmconsole.app.kit.tiles;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.insight.Totals;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.util.Collections;
import java.util.List;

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

    /** A federation that serves no models shows its cores in that place. */
    public static List<Tile> of(ScopedFleet fleet, Texts texts) {
        Totals totals = Totals.of(fleet.scoped());
        Tiles tiles = new Tiles(totals, texts);
        return List.of(
                tiles.participants(),
                tiles.pool("field.gpuUsed", totals.gpus(), Link.toRows(RowKind.NODES, "gpuTotal>0")),
                tiles.load(),
                tiles.tasks(),
                fleet.scoped().serving().isEmpty()
                        ? tiles.pool("field.cpuUsed", totals.cpus(), Link.toRows(RowKind.NODES, ""))
                        : serving(fleet, texts));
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
                lacking > 0 ? Shown.marked(Mark.WARNING, note) : muted(note),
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
                Link.toRows(RowKind.PARTICIPANTS, ""));
    }

    private Tile pool(String titleKey, Pool pool, Link link) {
        return new Tile(
                texts.get(titleKey),
                formats.number(pool.used()),
                pool.total() == null ? "" : "/ " + formats.number(pool.total()),
                muted(texts.get("overview.covers", totals.covered(), totals.participants())),
                link);
    }

    private Tile load() {
        Double load = totals.gpuLoad();
        boolean idle = totals.idleGpus() > 0;
        Shown note = idle
                ? Shown.marked(Mark.WARNING, texts.get("overview.idle", totals.idleGpus()))
                        .withAside(texts.get("overview.ofMeasured", totals.measuredGpus()))
                : muted(texts.get("overview.measured", totals.measuredGpus()));
        return new Tile(
                texts.get("field.gpuLoadPercent"),
                formats.number(load == null ? null : Math.round(load)),
                load == null ? "" : "%",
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
