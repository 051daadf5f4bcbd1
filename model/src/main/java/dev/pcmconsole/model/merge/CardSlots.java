package dev.pcmconsole.model.merge;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.task.GpuSlot;
import dev.pcmconsole.model.task.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tasks that a scheduler gave a card to. The scheduler numbers a node's cards in the order of its own
 * configuration, which may be the driver's order, that of the device files, or cover only some cards. A card is tied to
 * a task only where the order makes no difference, since no holder is better than a wrong one.
 */
final class CardSlots {
    private record Slot(String node, int index) {}

    private final Map<Slot, List<Task>> tasks = new HashMap<>();
    private final Set<String> numberedOtherwise = new HashSet<>();

    CardSlots(List<Node> nodes, List<Gpu> cards) {
        Map<String, Long> counted = new HashMap<>();
        nodes.stream()
                .filter(node -> requireNonNullElse(node.gpus().total(), 0L) > 0)
                .forEach(node -> counted.put(node.key(), node.gpus().total()));
        for (Gpu card : cards) {
            String node = nodeOf(card);
            Integer index = card.index();
            // Each partition takes a number of its own, and a card that the scheduler does not count takes none.
            if (node != null
                    && (!card.partitions().isEmpty()
                            || (index != null && index >= counted.getOrDefault(node, Long.MAX_VALUE)))) {
                numberedOtherwise.add(node);
            }
        }
    }

    void add(ParticipantRef place, Task task) {
        for (GpuSlot slot : task.gpuSlots()) {
            tasks.computeIfAbsent(new Slot(Node.key(place, slot.node()), slot.index()), unseen -> new ArrayList<>(1))
                    .add(task);
        }
    }

    List<Task> holdersOf(Gpu card) {
        String node = tasks.isEmpty() ? null : nodeOf(card);
        Integer index = card.index();
        if (node == null || index == null || numberedOtherwise.contains(node)) {
            return List.of();
        }
        List<Task> byFile = at(node, requireNonNullElse(card.minorNumber(), index));
        return at(node, index).stream().filter(byFile::contains).toList();
    }

    private List<Task> at(String node, int index) {
        return tasks.getOrDefault(new Slot(node, index), List.of());
    }

    private static @Nullable String nodeOf(Gpu card) {
        ParticipantRef place = card.participant();
        String node = card.node();
        return place == null || node == null ? null : Node.key(place, node);
    }
}
