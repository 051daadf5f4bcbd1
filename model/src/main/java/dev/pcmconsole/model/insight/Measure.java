package dev.pcmconsole.model.insight;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.site.NodeState;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a {@link Census} counts. The names are those of the history's columns. */
public enum Measure {
    GPUS_ALLOCATED,
    GPUS_FREE,
    /** Neither allocated nor free, as on a node that is down. */
    GPUS_UNAVAILABLE,
    CORES_ALLOCATED,
    CORES_FREE,
    CORES_UNAVAILABLE,
    RUNNING,
    PENDING,
    NODES_BUSY,
    NODES_IDLE,
    /** Nodes that take no new work and are not down: draining, drained or unavailable. */
    NODES_CLOSED,
    NODES_DOWN,
    NODES_UNKNOWN,
    /** By one tenant's tasks and services. */
    GPUS_HELD,
    CORES_HELD,
    /** One tenant's work that states no number of GPUs, which makes {@link #GPUS_HELD} a lower bound. */
    GPUS_UNSTATED,
    CORES_UNSTATED,
    /** The participant's tenants that had work and did not fit into the census. */
    TENANTS_OMITTED;

    public static Measure of(NodeState state) {
        return switch (state) {
            case IDLE -> NODES_IDLE;
            case MIXED, ALLOCATED -> NODES_BUSY;
            case DRAINING, DRAINED, UNAVAILABLE -> NODES_CLOSED;
            case DOWN -> NODES_DOWN;
            case UNKNOWN -> NODES_UNKNOWN;
        };
    }

    /** The filter that leaves the nodes which these measures count. */
    public static String nodeFilter(Measure... measures) {
        return Stream.of(NodeState.values())
                .filter(state -> List.of(measures).contains(of(state)))
                .map(Names::of)
                .collect(Collectors.joining(",", "state:", ""));
    }

    /** Whether it is counted for each tenant. Capacity and nodes belong to a participant as a whole. */
    boolean ofTenant() {
        return switch (this) {
            case RUNNING, PENDING, GPUS_HELD, CORES_HELD, GPUS_UNSTATED, CORES_UNSTATED -> true;
            default -> false;
        };
    }
}
