package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.task.GpuSlot;
import dev.pcmconsole.model.task.Task;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Traces cards to their tasks and tenants, by the exporter's job label or by the scheduler's node and index. */
final class CardOwners {
    private record Slot(String participant, GpuSlot slot) {}

    private record Job(String participant, String id) {}

    private final Map<Slot, List<Task>> bySlot = new HashMap<>();
    private final Map<Job, Task> byJob = new HashMap<>();
    private final TenantAliases aliases;
    private final GpuHistory history;

    CardOwners(List<Task> tasks, Freshness freshness, TenantAliases aliases, GpuHistory history) {
        this.aliases = aliases;
        this.history = history;
        for (Task task : tasks) {
            ParticipantRef place = task.participant();
            if (place == null || !task.holdsResources()) {
                continue;
            }
            byJob.put(new Job(place.key(), task.id()), task);
            // An old allocation beside a live card would name the wrong owner.
            if (!task.gpuSlots().isEmpty() && !freshness.isStale(task)) {
                task.gpuSlots()
                        .forEach(slot -> bySlot.computeIfAbsent(
                                        new Slot(place.key(), slot), unseen -> new ArrayList<>(1))
                                .add(task));
            }
        }
    }

    Gpu trace(Gpu card) {
        List<GpuOwner> owners = new ArrayList<>();
        card.owners().forEach(owner -> owners.add(named(card, owner)));
        Instant heldSince = null;
        for (Task task : allocatedTo(card)) {
            heldSince = task.started();
            if (owners.stream().noneMatch(owner -> task.key().equals(owner.task()))) {
                owners.add(ownerOf(task));
            }
        }
        if (owners.isEmpty()) {
            return card;
        }
        Double load = card.utilizationPercent();
        boolean idleNow = load != null && load < Gpu.IDLE_PERCENT;
        return GpuBuilder.builder(card)
                .owners(owners)
                .idleSince(idleNow ? history.idleSince(card, heldSince) : null)
                .build();
    }

    private List<Task> allocatedTo(Gpu card) {
        ParticipantRef place = card.participant();
        String node = card.node();
        Integer index = card.index();
        return place == null || node == null || index == null
                ? List.of()
                : bySlot.getOrDefault(new Slot(place.key(), new GpuSlot(node, index)), List.of());
    }

    private GpuOwner named(Gpu card, GpuOwner owner) {
        ParticipantRef place = card.participant();
        Task task = owner.isJob() && place != null ? byJob.get(new Job(place.key(), owner.id())) : null;
        return task != null
                ? ownerOf(task)
                : new GpuOwner(owner.id(), owner.isJob(), owner.name(), aliases.of(card, owner.tenant()), null);
    }

    private static GpuOwner ownerOf(Task task) {
        return new GpuOwner(task.id(), true, task.name(), task.tenant(), task.key());
    }
}
