package dev.pcmconsole.services.engine;

import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.services.source.SourceType;
import java.util.Collections;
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
        return kind == RowKind.ALERTS
                ? SUMMARY
                : new Appetite(Set.of(kind), kind == RowKind.GPUS ? Set.of(GpuMetric.LOAD) : Set.of(), false);
    }

    boolean wants(SourceType type) {
        return !Collections.disjoint(kinds, type.feeds());
    }
}
