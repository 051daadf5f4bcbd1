package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.GpuState;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeBuilder;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantBuilder;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Fills in the fields that sum up other rows: a participant's capacity and task counts, and the GPU load of a node or
 * task.
 */
final class DerivedFields {
    private final Map<String, SourceState> schedulers;
    private final Map<String, List<Node>> nodesOn;
    private final Map<String, List<Gpu>> cardsOn = new HashMap<>();
    private final Map<String, List<Gpu>> liveCardsOn = new HashMap<>();
    private final Map<String, List<Gpu>> liveCardsOfNode = new HashMap<>();
    private final Map<String, List<Gpu>> liveCardsOfTask = new HashMap<>();
    private final Map<String, TaskTally> tasksOn = new HashMap<>();

    DerivedFields(
            Map<String, SourceState> schedulers,
            List<Node> nodes,
            List<Task> tasks,
            List<Gpu> cards,
            Freshness freshness) {
        this.schedulers = schedulers;
        nodesOn = nodes.stream()
                .collect(Collectors.groupingBy(node -> node.participant().key()));
        cards.forEach(card -> index(card, card.measured() && !freshness.isStale(card)));
        for (Task task : tasks) {
            ParticipantRef place = task.participant();
            if (place != null) {
                tasksOn.computeIfAbsent(place.key(), key -> new TaskTally()).add(task);
            }
        }
    }

    private void index(Gpu card, boolean live) {
        ParticipantRef place = card.participant();
        if (place == null) {
            return;
        }
        add(cardsOn, place.key(), card);
        if (!live) {
            return;
        }
        add(liveCardsOn, place.key(), card);
        String node = card.node();
        if (node != null) {
            add(liveCardsOfNode, Node.key(place, node), card);
        }
        card.owners().stream()
                .map(GpuOwner::task)
                .filter(Objects::nonNull)
                .forEach(task -> add(liveCardsOfTask, task, card));
    }

    private static void add(Map<String, List<Gpu>> groups, String key, Gpu card) {
        groups.computeIfAbsent(key, unseen -> new ArrayList<>()).add(card);
    }

    Participant addTo(Participant row) {
        boolean direct = fromScheduler(row);
        // The coordinator may list a scheduler's nodes again under other names, so only the nodes of one of the two are
        // summed.
        List<Node> nodes = nodesOn.getOrDefault(row.key(), List.of()).stream()
                .filter(node -> fromScheduler(node) == direct)
                .toList();
        Pool cpus = nodes.stream().map(Node::cpus).reduce(Pool.UNKNOWN, Pool::plus);
        Pool gpus = nodes.stream().map(Node::gpus).reduce(Pool.UNKNOWN, Pool::plus);
        List<Gpu> live = liveCardsOn.getOrDefault(row.key(), List.of());
        ParticipantBuilder figures = ParticipantBuilder.builder(row)
                .cpus(cpus.orElse(row.cpus()))
                .gpus(countedOrMeasured(gpus.orElse(row.gpus()), cardsOn.getOrDefault(row.key(), List.of())))
                .gpuLoad(Gpu.meanLoad(live))
                .measuredGpus(live.size());
        TaskTally tally = tasksOn.get(row.key());
        // A partial round with no task in it may be one whose task list failed.
        boolean partial = schedulers.get(row.origins().get(0).source()) == SourceState.PARTIAL;
        if (tally != null && (direct || row.runningTasks() == null)) {
            figures.runningTasks(tally.running()).pendingTasks(tally.pending());
        } else if (tally == null && direct && !partial) {
            figures.runningTasks(0L).pendingTasks(0L);
        }
        return figures.build();
    }

    Node addTo(Node row) {
        List<Gpu> cards = liveCardsOfNode.get(row.key());
        if (cards == null) {
            return row;
        }
        String models = cards.stream()
                .map(Gpu::model)
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.joining(", "));
        return NodeBuilder.builder(row)
                .gpuLoad(Gpu.meanLoad(cards))
                .gpuModel(models.isEmpty() ? row.gpuModel() : models)
                .build();
    }

    Task addTo(Task row) {
        List<Gpu> cards = row.holdsResources() ? liveCardsOfTask.get(row.key()) : null;
        return cards == null
                ? row
                : TaskBuilder.builder(row)
                        .gpuLoad(Gpu.meanLoad(cards))
                        .gpuLoadInferred(cards.stream()
                                .flatMap(card -> card.owners().stream())
                                .anyMatch(owner -> owner.inferred() && row.key().equals(owner.task())))
                        .build();
    }

    private boolean fromScheduler(Row row) {
        return schedulers.containsKey(row.origins().get(0).source());
    }

    /**
     * Uses the measured cards only where the scheduler counts none. One with no known owner is free if it does no work.
     */
    private static Pool countedOrMeasured(Pool counted, List<Gpu> cards) {
        Long total = counted.total();
        if (cards.isEmpty() || (total != null && total > 0)) {
            return counted;
        }
        long free = cards.stream().filter(card -> card.state() == GpuState.FREE).count();
        long unknown =
                cards.stream().filter(card -> card.state() == GpuState.NO_DATA).count();
        return unknown == cards.size()
                ? new Pool((long) cards.size(), null, null)
                : Pool.of(cards.size(), cards.size() - free - unknown, free);
    }
}
