package dev.pcmconsole.model.advice;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A queue with its nodes, as far as they are known.
 *
 * @param stale its source or participant has stopped answering, so its figures are old
 */
public record Room(Queue queue, List<Node> members, boolean stale, Restrictions restrictions) {
    /** For a queue with no known limits or reservations. */
    public Room(Queue queue, List<Node> members, boolean stale) {
        this(queue, members, stale, Restrictions.NONE);
    }

    /** The queues of the whole federation. */
    public static List<Room> of(Fleet fleet) {
        Map<String, List<Node>> members = new HashMap<>();
        for (Node node : fleet.nodes()) {
            node.queues()
                    .forEach(queue -> members.computeIfAbsent(
                                    Queue.key(node.participant(), queue), key -> new ArrayList<>())
                            .add(node));
        }
        Freshness freshness = Freshness.of(fleet);
        Map<String, Restrictions> restrictions = Restrictions.of(fleet);
        return fleet.queues().stream()
                .map(queue -> new Room(
                        queue,
                        members.getOrDefault(queue.key(), List.of()),
                        freshness.isStale(queue),
                        restrictions.getOrDefault(queue.participant().key(), Restrictions.NONE)))
                .toList();
    }

    /** A scheduler that states no state is taken to be open. */
    public boolean open() {
        return !queue.closed();
    }

    /** A coordinator counts cards for each node, and none for a queue. */
    public Pool gpus() {
        boolean counted = allKnown(node -> node.gpus().free());
        return queue.gpus().free() != null || !counted
                ? queue.gpus()
                : members.stream().map(Node::gpus).reduce(Pool.UNKNOWN, Pool::plus);
    }

    /** Its cards of that model, or all if it is null. Unknown unless every node tells. */
    Pool gpus(@Nullable String model) {
        if (model == null) {
            return gpus();
        }
        Pool sum = members.stream().map(node -> GpuModels.on(node, model)).reduce(Pool.UNKNOWN, Pool::plus);
        return new Pool(
                allKnown(node -> GpuModels.on(node, model).total()) ? sum.total() : null,
                null,
                allKnown(node -> GpuModels.on(node, model).free()) ? sum.free() : null);
    }

    boolean allListed() {
        return !members.isEmpty()
                && members.size() >= requireNonNullElse(queue.nodes().total(), 0L);
    }

    /** Whether every node of the queue is listed, and has this figure. */
    boolean allKnown(Function<Node, @Nullable Long> figure) {
        return allListed() && members.stream().allMatch(node -> figure.apply(node) != null);
    }

    /** The figure of its largest node, or null if a node's is unknown. */
    @Nullable
    Long largest(Function<Node, @Nullable Long> figure) {
        return allKnown(figure)
                ? members.stream()
                        .map(figure)
                        .filter(Objects::nonNull)
                        .max(Long::compare)
                        .orElse(null)
                : null;
    }

    static @Nullable Long bytes(Node node, Function<Space, @Nullable Long> figure) {
        Space memory = node.memory();
        return memory != null && memory.inBytes() ? figure.apply(memory) : null;
    }

    /** An unknown figure rules nothing out. */
    static boolean covers(@Nullable Long figure, long needed) {
        return figure == null || figure >= needed;
    }
}
