package dev.pcmconsole.model.advice;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.site.Space;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a queue has too little of just now.
 *
 * @param needs a phrase, such as "8 GPUs"
 * @param free how many of those are free
 */
public record Shortage(Message needs, long free) {
    static Optional<Shortage> of(Demand demand, Room room) {
        return lack(demand.allGpus(), room.gpus().free(), Message.of("advice.need.gpus", demand.allGpus()))
                .or(() -> lack(
                        demand.allCpus(), room.queue().cpus().free(), Message.of("advice.need.cpus", demand.allCpus())))
                .or(() -> lack(demand.nodes(), nodesWithRoom(demand, room), nodes(demand)));
    }

    /** Whether enough is known to say that nothing is short. */
    static boolean canTell(Demand demand, Room room) {
        return nodesWithRoom(demand, room) != null
                || (room.queue().cpus().free() != null
                        && (demand.allGpus() == 0 || room.gpus().free() != null));
    }

    /** Free cores and cards are of no use if they are scattered over nodes. */
    private static @Nullable Long nodesWithRoom(Demand demand, Room room) {
        if (!room.allKnown(node -> node.cpus().free())
                || (demand.allGpus() > 0 && !room.allKnown(node -> node.gpus().free()))) {
            return null;
        }
        return room.members().stream()
                .filter(node -> covers(node.cpus().free(), Math.max(1, demand.cpusPerNode()))
                        && covers(node.gpus().free(), demand.gpusPerNode())
                        && covers(Room.bytes(node, Space::free), demand.memoryPerNode()))
                .count();
    }

    private static Message nodes(Demand demand) {
        Message each = Message.of("advice.need.cpus", Math.max(1, demand.cpusPerNode()));
        if (demand.allGpus() > 0) {
            each = Message.of("advice.need.both", Message.of("advice.need.gpus", demand.gpusPerNode()), each);
        }
        long gibibytes = demand.memoryPerNode() >> 30;
        return Message.of(
                "advice.need.nodes",
                demand.nodes(),
                gibibytes == 0 ? each : Message.of("advice.need.memory", each, gibibytes));
    }

    private static boolean covers(@Nullable Long free, long needed) {
        return free == null || free >= needed;
    }

    private static Optional<Shortage> lack(long needed, @Nullable Long free, Message needs) {
        return free != null && free < needed ? Optional.of(new Shortage(needs, free)) : Optional.empty();
    }
}
