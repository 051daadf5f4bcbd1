package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.model.gpu.WorkerBuilder;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.task.Task;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Traces cards and workers to their tasks, serving jobs and tenants: by pod, by the exporter's job label, or by the
 * scheduler's node and index.
 */
final class CardOwners {

    /** A job id, or {@code namespace/pod}. */
    private record Holder(String participant, String id) {}

    private final CardSlots slots;
    private final Map<Holder, Task> tasks = new HashMap<>();
    private final Map<Holder, ServingJob> serving = new HashMap<>();
    private final TasksByPodName byPodName = new TasksByPodName();
    private final TenantAliases aliases;
    private final GpuHistory history;

    CardOwners(
            CardSlots slots,
            List<Task> allTasks,
            List<ServingJob> jobs,
            Freshness freshness,
            TenantAliases aliases,
            GpuHistory history) {
        this.slots = slots;
        this.aliases = aliases;
        this.history = history;
        for (Task task : allTasks) {
            ParticipantRef place = task.participant();
            if (place == null || !task.holdsResources()) {
                continue;
            }
            tasks.put(new Holder(place.key(), task.id()), task);
            task.pods().forEach(pod -> tasks.put(new Holder(place.key(), pod), task));
            byPodName.add(place, task);
            // If the scheduler has stopped answering, the card may have gone to another task since.
            if (!task.gpuSlots().isEmpty() && !freshness.isStale(task)) {
                slots.add(place, task);
            }
        }
        for (ServingJob job : jobs) {
            ParticipantRef place = job.participant();
            if (place != null) {
                job.pods().forEach(pod -> serving.put(new Holder(place.key(), pod), job));
            }
        }
    }

    Gpu trace(Gpu card) {
        List<GpuOwner> owners = new ArrayList<>();
        card.owners().forEach(owner -> owners.add(named(card, owner)));
        Instant heldSince = null;
        // An exporter that names a running job knows better than an index does.
        boolean labelled = owners.stream().anyMatch(owner -> owner.isJob() && owner.task() != null);
        for (Task task : labelled ? List.<Task>of() : slots.holdersOf(card)) {
            heldSince = task.started();
            if (owners.stream().noneMatch(owner -> task.key().equals(owner.task()))) {
                owners.add(ownerOf(GpuOwner.job(task.id()), task));
            }
        }
        if (owners.isEmpty() && !card.occupied()) {
            return card;
        }
        // A job has its cards from its start. A task's pods come and go, so for a pod that time is unknown.
        Task sole = owners.size() == 1 && owners.get(0).isJob() ? tasks.get(holder(card, owners.get(0))) : null;
        heldSince = heldSince == null && sole != null ? sole.started() : heldSince;
        heldSince = owners.isEmpty() ? card.occupiedSince() : heldSince;
        Double load = card.utilizationPercent();
        boolean idleNow = load != null && load < history.idle().belowPercent();
        return GpuBuilder.builder(card)
                .owners(owners)
                .heldSince(heldSince)
                .idleSince(idleNow ? history.idleSince(card, heldSince) : null)
                .build();
    }

    Worker trace(Worker worker) {
        return WorkerBuilder.builder(worker)
                .owner(named(worker, worker.owner()))
                .build();
    }

    private GpuOwner named(Row row, GpuOwner owner) {
        Holder holder = holder(row, owner);
        Task task = tasks.get(holder);
        if (task != null) {
            return ownerOf(owner, task);
        }
        ServingJob job = serving.get(holder);
        if (job != null) {
            return new GpuOwner(owner.id(), false, job.name(), job.tenant(), null, job.key(), false);
        }

        Task inferred = owner.isJob() ? null : byPodName.taskOf(holder.participant(), owner.id());
        return inferred == null
                ? new GpuOwner(owner.id(), owner.isJob(), owner.name(), aliases.of(row, owner.tenant()), null)
                : new GpuOwner(owner.id(), false, inferred.name(), inferred.tenant(), inferred.key(), null, true);
    }

    private static Holder holder(Row row, GpuOwner owner) {
        ParticipantRef place = row.participant();
        return new Holder(place == null ? "" : place.key(), owner.id());
    }

    private static GpuOwner ownerOf(GpuOwner reported, Task task) {
        return new GpuOwner(reported.id(), reported.isJob(), task.name(), task.tenant(), task.key());
    }
}
