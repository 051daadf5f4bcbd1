package dev.pcmconsole.model.advice;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueLimits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Holds a request against a queue's limits and its size. */
public final class Admission {
    private static final double GIBIBYTE = 1L << 30;

    private final List<Objection> found = new ArrayList<>();

    private Admission() {}

    /** Every reason why the queue can never run the job. Those from the queue's stated limits come first. */
    public static List<Objection> objections(Demand demand, Room room) {
        Admission admission = new Admission();
        admission.limits(demand, room.queue().limits());
        admission.size(demand, room);
        if (demand.gpuModel() != null) {
            admission.model(demand, demand.gpuModel(), room);
        }
        if (admission.found.isEmpty() && room.allListed()) {
            admission.wholeNodes(demand, room);
        }
        return List.copyOf(admission.found);
    }

    private void limits(Demand demand, QueueLimits limits) {
        atMost(
                Objection.Part.TIME,
                requireNonNullElse(demand.seconds(), 0L),
                Limit.finite(limits.wallSeconds()),
                most -> Message.of("advice.limit.time", Duration.ofSeconds(most)));
        atMost(
                Objection.Part.NODES,
                demand.nodes(),
                Limit.finite(limits.maxNodes()),
                most -> Message.of("advice.limit.nodes", most));
        atMost(
                Objection.Part.GPUS,
                demand.allGpus(),
                Limit.finite(limits.maxGpusPerJob()),
                most -> most == 0 ? Message.of("advice.size.noGpus") : Message.of("advice.limit.gpus", most));
        atMost(
                Objection.Part.CPUS,
                demand.cpusPerNode(),
                Limit.finite(limits.maxCpusPerNode()),
                most -> Message.of("advice.limit.cpusPerNode", most));
        atMost(
                Objection.Part.CPUS,
                demand.allCpus(),
                Limit.finite(limits.maxCpusPerUser()),
                most -> Message.of("advice.limit.cpusPerUser", most));
        if (limits.minNodes() != null && demand.nodes() < limits.minNodes()) {
            found.add(new Objection(Objection.Part.NODES, Message.of("advice.limit.minNodes", limits.minNodes())));
        }
        if (limits.minCpus() != null && demand.cpus() != null && demand.cpus() < limits.minCpus()) {
            found.add(new Objection(Objection.Part.CPUS, Message.of("advice.limit.minCpus", limits.minCpus())));
        }
    }

    private void size(Demand demand, Room room) {
        Queue queue = room.queue();
        atMost(
                Objection.Part.NODES,
                demand.nodes(),
                queue.nodes().total(),
                all -> Message.of("advice.size.nodes", all));
        atMost(
                Objection.Part.GPUS,
                demand.cardsPerNode(),
                room.largest(node -> node.gpus().total()),
                most -> most == 0 ? Message.of("advice.size.noGpus") : Message.of("advice.size.gpusPerNode", most));
        atMost(
                Objection.Part.GPUS,
                Math.max(demand.allGpus(), demand.cardsPerNode()),
                room.gpus().total(),
                all -> all == 0 ? Message.of("advice.size.noGpus") : Message.of("advice.size.gpus", all));
        atMost(
                Objection.Part.CPUS,
                demand.cpusPerNode(),
                room.largest(Admission::usableCpus),
                most -> Message.of("advice.size.cpusPerNode", most));
        atMost(Objection.Part.CPUS, demand.allCpus(), queue.cpus().total(), all -> Message.of("advice.size.cpus", all));
        atMost(
                Objection.Part.MEMORY,
                demand.memoryPerNode(),
                room.largest(Admission::usableMemory),
                most -> Message.of("advice.size.memory", (long) (most / GIBIBYTE)));
    }

    private void model(Demand demand, String model, Room room) {
        atMost(
                Objection.Part.GPUS,
                demand.cardsPerNode(),
                room.largest(node -> GpuModels.on(node, model).total()),
                most -> most == 0
                        ? Message.of("advice.size.noModel", model)
                        : Message.of("advice.size.modelPerNode", demand.gpuPhrase(most)));
    }

    /** The node with the cards need not be the one with the memory. */
    private void wholeNodes(Demand demand, Room room) {
        long able =
                room.members().stream().filter(node -> couldHold(node, demand)).count();
        if (able < demand.nodes()) {
            found.add(new Objection(Objection.Part.NODES, Message.of("advice.size.lacks", demand.nodePhrase())));
        }
    }

    /** Whether the node, were it empty, could be one of the job's. */
    static boolean couldHold(Node node, Demand demand) {
        // Over several nodes, a scheduler may spread the cores unevenly.
        return Room.covers(usableCpus(node), demand.nodes() == 1 ? demand.cpusPerNode() : 1)
                && Room.covers(GpuModels.on(node, demand.gpuModel()).total(), demand.cardsPerNode())
                && Room.covers(usableMemory(node), demand.memoryPerNode());
    }

    static @Nullable Long usableCpus(Node node) {
        Long total = node.cpus().total();
        return total == null ? null : total - node.reservedCpus();
    }

    private static @Nullable Long usableMemory(Node node) {
        return Room.bytes(node, memory -> memory.total() - node.reservedMemoryBytes());
    }

    private void atMost(Objection.Part part, long asked, @Nullable Long bound, LongFunction<Message> why) {
        if (bound != null && asked > bound) {
            found.add(new Objection(part, why.apply(bound)));
        }
    }
}
