package dev.pcmconsole.app.kit.tiles;

import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.insight.Totals;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The figures that may head the overview and the federation's board, in the order in which they stand. */
public enum Headline {
    PARTICIPANTS,
    GPUS,
    LOAD,
    CORES,
    TASKS,
    SERVING,
    NODES;

    private static final int MOST = 5;

    /** Up to five that this fleet's sources can give. Nodes, and then cores, take the places that the others leave. */
    public static List<Headline> of(Fleet fleet, Totals totals) {
        return Stream.of(PARTICIPANTS, GPUS, LOAD, TASKS, SERVING, NODES, CORES)
                .filter(figure -> figure.appliesTo(fleet, totals))
                .limit(MOST)
                .sorted()
                .toList();
    }

    private boolean appliesTo(Fleet fleet, Totals totals) {
        return switch (this) {
            case PARTICIPANTS -> true;
            case GPUS ->
                Rankings.applyTo(fleet) && !Objects.equals(totals.gpus().total(), 0L);
            case LOAD -> MissingSources.measures(fleet);
            case CORES, TASKS -> Rankings.applyTo(fleet);
            case SERVING -> !fleet.serving().isEmpty();
            case NODES -> !fleet.sourcesOf(RowKind.NODES).isEmpty();
        };
    }
}
