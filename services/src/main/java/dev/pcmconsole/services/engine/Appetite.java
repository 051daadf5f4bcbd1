package dev.pcmconsole.services.engine;

import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.source.SourceType;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * What an engine is to read.
 *
 * @param kinds only the sources that feed one of these are polled
 * @param past the metrics whose past hour is fetched
 * @param repeats false for a command, which reads once
 */
public record Appetite(Set<RowKind> kinds, Set<GpuMetric> past, boolean repeats) {
    public static final Appetite LIVE = new Appetite(Set.of(RowKind.values()), Set.of(GpuMetric.values()), true);

    /** One round of everything, with enough history to tell an idle card, and since when one is hot. */
    public static final Appetite SUMMARY =
            new Appetite(LIVE.kinds, Set.of(GpuMetric.LOAD, GpuMetric.TEMPERATURE), false);

    /** One round of everything, with all that the charts draw. */
    public static final Appetite PICTURE = new Appetite(LIVE.kinds, LIVE.past, false);

    public static Appetite once(RowKind kind) {
        // A card's fault shows on its node, and takes it out of the free ones.
        if (kind == RowKind.NODES || kind == RowKind.QUEUES) {
            return new Appetite(Set.of(kind, RowKind.GPUS), Set.of(), false);
        }
        // The servers that measure cards also measure a serving job's requests.
        if (kind == RowKind.SERVING) {
            return new Appetite(Set.of(kind, RowKind.GPUS), Set.of(), false);
        }
        return kind == RowKind.ALERTS
                ? SUMMARY
                : new Appetite(Set.of(kind), kind == RowKind.GPUS ? Set.of(GpuMetric.LOAD) : Set.of(), false);
    }

    /** The connections that feed its kinds, and those that only add names to their rows. A command fails only with the former. */
    List<Connection> select(List<Connection> connections) {
        List<Connection> feeding = connections.stream()
                .filter(connection -> wants(connection.type()))
                .toList();
        Set<SourceRole> naming = EnumSet.noneOf(SourceRole.class);
        // A connection's "participant" may be a coordinator's, whose name and key its rows then bear.
        if (feeding.stream()
                .anyMatch(connection -> connection.text(Setting.PARTICIPANT).isPresent())) {
            naming.add(SourceRole.COORDINATOR);
        }
        // A scheduler knows which task or serving job the pod on a card belongs to.
        if (!feeding.isEmpty()
                && !kinds.contains(RowKind.SERVING)
                && (kinds.contains(RowKind.GPUS) || kinds.contains(RowKind.WORKERS))) {
            naming.add(SourceRole.SCHEDULER);
        }
        return connections.stream()
                .filter(connection -> wants(connection.type())
                        || naming.contains(connection.type().role()))
                .toList();
    }

    boolean wants(SourceType type) {
        return !Collections.disjoint(kinds, type.feeds());
    }
}
