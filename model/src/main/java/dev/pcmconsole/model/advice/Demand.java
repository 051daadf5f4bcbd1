package dev.pcmconsole.model.advice;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.task.Task;
import org.jspecify.annotations.Nullable;

/**
 * What a job asks of a queue. Null is unknown or left to the scheduler, and is held against no queue.
 *
 * @param cpus over all its nodes, like {@code gpus} and {@code memoryBytes}
 */
public record Demand(
        long nodes,
        @Nullable Long cpus,
        @Nullable Long gpus,
        @Nullable Long memoryBytes,
        @Nullable Long seconds) {
    /** A waiting array asks this much for each of its tasks. */
    public static Demand of(Task task) {
        return new Demand(
                Math.max(1, requireNonNullElse(task.nodes(), 1L)),
                task.cpus(),
                task.gpus(),
                task.memoryBytes(),
                Limit.finite(task.wallSeconds()));
    }

    public long cpusPerNode() {
        return perNode(cpus);
    }

    public long gpusPerNode() {
        return perNode(gpus);
    }

    long memoryPerNode() {
        return perNode(memoryBytes);
    }

    /** Every job takes a core on each node. */
    long allCpus() {
        return Math.max(nodes, requireNonNullElse(cpus, 0L));
    }

    long allGpus() {
        return requireNonNullElse(gpus, 0L);
    }

    private long perNode(@Nullable Long total) {
        return total == null ? 0 : (total + nodes - 1) / nodes;
    }
}
