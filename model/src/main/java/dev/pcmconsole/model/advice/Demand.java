package dev.pcmconsole.model.advice;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.task.Task;
import org.jspecify.annotations.Nullable;

/**
 * What a job asks of a queue. Null is unknown or left to the scheduler, and rules out no queue.
 *
 * @param cpus over all its nodes, like {@code gpus} and {@code memoryBytes}
 * @param gpuModel as in {@link Task}, like {@code sharesGpu}
 */
public record Demand(
        long nodes,
        @Nullable Long cpus,
        @Nullable Long gpus,
        @Nullable Long memoryBytes,
        @Nullable Long seconds,
        @Nullable String gpuModel,
        boolean sharesGpu) {
    /** For a job that any model of card will do for. */
    public Demand(
            long nodes, @Nullable Long cpus, @Nullable Long gpus, @Nullable Long memoryBytes, @Nullable Long seconds) {
        this(nodes, cpus, gpus, memoryBytes, seconds, null, false);
    }

    /** A waiting array asks this much for each of its tasks. */
    public static Demand of(Task task) {
        return new Demand(
                Math.max(1, requireNonNullElse(task.nodes(), 1L)),
                task.cpus(),
                task.gpus(),
                task.memoryBytes(),
                Limit.finite(task.wallSeconds()),
                task.gpuModel(),
                task.sharesGpu());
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

    /** By the resource of a limit; 0 where it is unknown. */
    double amount(String resource) {
        return switch (resource) {
            case QuotaLimit.CPU -> allCpus();
            case QuotaLimit.GPU -> allGpus();
            case QuotaLimit.MEMORY -> requireNonNullElse(memoryBytes, 0L);
            case QuotaLimit.NODES -> nodes;
            case QuotaLimit.WALL -> requireNonNullElse(seconds, 0L);
            case QuotaLimit.JOBS -> 1;
            default -> resource.equals("gres/gpu:" + gpuModel) ? allGpus() : 0;
        };
    }

    /** The cards that each node must have at all. A share needs a card to be on. */
    long cardsPerNode() {
        return Math.max(gpusPerNode(), sharesGpu ? 1 : 0);
    }

    /** A phrase, such as "2 GPUs" or "2 a100 GPUs". */
    Message gpuPhrase(long count) {
        return gpuModel == null
                ? Message.of("advice.need.gpus", count)
                : Message.of("advice.need.model", count, gpuModel);
    }

    /** A phrase, such as "2 nodes with 1 GPU and 8 cores (64 GiB) each". */
    Message nodePhrase() {
        Message each = Message.of("advice.need.cpus", Math.max(1, cpusPerNode()));
        if (cardsPerNode() > 0) {
            each = Message.of("advice.need.both", gpuPhrase(cardsPerNode()), each);
        }
        long gibibytes = memoryPerNode() >> 30;
        return Message.of(
                "advice.need.nodes", nodes, gibibytes == 0 ? each : Message.of("advice.need.memory", each, gibibytes));
    }

    private long perNode(@Nullable Long total) {
        return total == null ? 0 : (total + nodes - 1) / nodes;
    }
}
