package dev.pcmconsole.model.advice;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Space;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a queue has too little of just now.
 *
 * @param needs a phrase, such as "8 GPUs"
 * @param free how many of those are free
 */
public record Shortage(Message needs, long free) {
    static Optional<Shortage> of(Demand demand, Room room) {
        return inTotal(demand, room).or(() -> ofNodes(demand, room));
    }

    static Optional<Shortage> inTotal(Demand demand, Room room) {
        return lack(demand.allGpus(), room.gpus(demand.gpuModel()).free(), demand.gpuPhrase(demand.allGpus()))
                .or(() -> lack(
                        demand.allCpus(),
                        room.queue().cpus().free(),
                        Message.of("advice.need.cpus", demand.allCpus())));
    }

    /** Free cores, cards and memory are of no use if they are scattered over nodes. */
    static Optional<Shortage> ofNodes(Demand demand, Room room) {
        return room.allListed()
                ? lack(demand.nodes(), nodesWithRoom(demand, room).count(), demand.nodePhrase())
                : Optional.empty();
    }

    /** Whether enough is known to say that nothing is short. */
    static boolean canTell(Demand demand, Room room) {
        String model = demand.gpuModel();
        // Free shares are not counted, and a task does not keep how many cards it wants of each model.
        if (demand.sharesGpu() || (model != null && model.contains(","))) {
            return false;
        }
        long certain = nodesWithRoom(demand, room)
                .filter(node -> node.cpus().free() != null
                        && (demand.allGpus() == 0 || GpuModels.on(node, model).free() != null))
                .count();
        if (certain >= demand.nodes()) {
            return true;
        }
        // The queue's own sums stand in only where its nodes say nothing to the contrary.
        boolean nodesTell = room.allListed()
                && room.members().stream()
                        .anyMatch(node -> node.cpus().free() != null
                                && (demand.allGpus() == 0 || node.gpus().free() != null));
        return model == null
                && !nodesTell
                && room.queue().cpus().free() != null
                && (demand.allGpus() == 0 || room.gpus().free() != null);
    }

    /** Those that are not known to lack anything. */
    static Stream<Node> nodesWithRoom(Demand demand, Room room) {
        return room.members().stream()
                .filter(node -> Room.covers(node.cpus().free(), Math.max(1, demand.cpusPerNode()))
                        && Room.covers(GpuModels.on(node, demand.gpuModel()).free(), demand.gpusPerNode())
                        && Room.covers(Room.bytes(node, Space::free), demand.memoryPerNode()));
    }

    private static Optional<Shortage> lack(long needed, @Nullable Long free, Message needs) {
        return free != null && free < needed ? Optional.of(new Shortage(needs, free)) : Optional.empty();
    }
}
