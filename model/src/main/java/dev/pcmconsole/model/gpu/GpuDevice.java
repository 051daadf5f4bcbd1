package dev.pcmconsole.model.gpu;

import dev.pcmconsole.model.Buildable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a hypervisor, and the cluster's objects, tell of a card that can be shared.
 *
 * @param unreserved what no worker has reserved, which says nothing of use
 */
@Buildable
public record GpuDevice(
        @Nullable String vendor,
        @Nullable Integer numaNode,
        @Nullable Double tflops,
        Set<Ability> abilities,
        @Nullable Integer maxPartitions,
        @Nullable Integer maxWorkers,
        @Nullable String isolation,
        @Nullable String isolationPolicy,
        @Nullable Allowance unreserved,
        @Nullable NodeTotals node) {
    public enum Ability {
        PARTITIONING,
        SOFT_ISOLATION,
        HARD_ISOLATION,
        SNAPSHOT,
        METRICS,
        REMOTING
    }

    /** All cards of the node together. */
    public record NodeTotals(@Nullable Integer cards, Allowance total, Allowance unreserved) {}
}
