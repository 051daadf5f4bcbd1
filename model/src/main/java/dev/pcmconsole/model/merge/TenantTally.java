package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.Quota;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.FairShare;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.task.Task;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the tenants: those that a source declares, and those that only their work names. */
final class TenantTally {
    private final Map<String, Entry> entries = new LinkedHashMap<>();

    /** The pods whose cards a task or a serving job has counted. */
    private final Set<Pod> counted = new HashSet<>();

    private record Pod(@Nullable ParticipantRef participant, String id) {}

    private static final class Entry {
        private final List<Quota> quotas = new ArrayList<>();
        private final List<FairShare> shares = new ArrayList<>();
        private @Nullable Tenant declared;
        private final TaskTally tasks = new TaskTally();
        private final Set<ParticipantRef> participants = new LinkedHashSet<>();
        private final Map<String, Origin> origins = new LinkedHashMap<>();
        private @Nullable ParticipantRef lastPlace;
        private double gpus;
        private boolean uncounted;
    }

    private TenantTally() {}

    /** Where no source reports tasks, the counts are unknown and not zero. */
    static List<Tenant> of(List<Tenant> declared, Fleet fleet) {
        TenantTally tally = new TenantTally();
        declared.forEach(tally::declare);
        fleet.participants().forEach(row -> tally.note(row.tenant(), row));
        fleet.tasks().forEach(tally::count);
        fleet.serving().forEach(tally::count);
        fleet.gpus().forEach(tally::count);
        fleet.quotas().stream()
                .filter(row -> row.tenant() != null && tally.entries.containsKey(row.tenant()))
                .forEach(row -> tally.note(row.tenant(), row));
        boolean tasksKnown = fleet.sourcesOf(RowKind.TASKS).stream().anyMatch(source -> source.lastGood() != null);
        return tally.entries.entrySet().stream()
                .map(entry -> row(entry.getKey(), entry.getValue(), tasksKnown))
                .toList();
    }

    private void declare(Tenant tenant) {
        Entry entry = entry(tenant.name());
        // A coordinator's tenant has a description, so it is preferred to a namespace of the same name.
        if (entry.declared == null || (entry.declared.description() == null && tenant.description() != null)) {
            entry.declared = tenant;
        }
        entry.quotas.addAll(tenant.quotas());
        entry.shares.addAll(tenant.fairShares());
        tenant.fairShares().forEach(share -> entry.participants.add(share.participant()));
        tenant.origins().forEach(origin -> entry.origins.putIfAbsent(origin.source(), origin));
    }

    private void count(Task task) {
        Entry entry = note(task.tenant(), task);
        if (entry == null) {
            return;
        }
        entry.tasks.add(task);
        if (task.holdsResources()) {
            Long gpus = task.gpusInUse();
            double onPods = task.podReport() == null ? 0 : task.podReport().cards();
            entry.gpus += onPods > 0 || gpus == null ? onPods : (double) gpus;
            entry.uncounted |= gpus == null && onPods == 0;
            task.pods().forEach(pod -> counted.add(new Pod(task.participant(), pod)));
        }
    }

    private void count(ServingJob job) {
        Entry entry = note(job.tenant(), job);
        if (entry == null) {
            return;
        }
        for (Instance instance : job.instances()) {
            if (instance.gpus() > 0) {
                entry.gpus += instance.gpus();
                counted.add(new Pod(job.participant(), job.namespace() + "/" + instance.name()));
            }
        }
    }

    /** A job's cards are in its own count already, so only those of other pods are added. */
    private void count(Gpu card) {
        for (String tenant : card.tenants()) {
            Entry entry = note(tenant, card);
            if (entry != null
                    && card.owners().stream()
                            .anyMatch(owner -> !owner.isJob()
                                    && tenant.equals(owner.tenant())
                                    && !counted.contains(new Pod(card.participant(), owner.id())))) {
                entry.gpus++;
            }
        }
    }

    private @Nullable Entry note(@Nullable String tenant, Row row) {
        if (tenant == null) {
            return null;
        }
        Entry entry = entry(tenant);
        ParticipantRef place = row.participant();
        // The rows of one participant come together, so most need no look-up.
        if (place != null && !place.equals(entry.lastPlace)) {
            entry.lastPlace = place;
            entry.participants.add(place);
        }
        String source = row.origins().get(0).source();
        if (!entry.origins.containsKey(source)) {
            entry.origins.put(source, new Origin(source, tenant));
        }
        return entry;
    }

    private Entry entry(String name) {
        return entries.computeIfAbsent(name, unseen -> new Entry());
    }

    private static Tenant row(String name, Entry entry, boolean tasksKnown) {
        Tenant declared = entry.declared;
        boolean gpusUnknown = entry.gpus == 0 && (entry.uncounted || !tasksKnown);
        return new Tenant(
                declared == null ? name : declared.id(),
                name,
                declared == null ? null : declared.description(),
                tasksKnown ? entry.tasks.running() : null,
                tasksKnown ? entry.tasks.pending() : null,
                // A share of a card counts as a card, and the margin keeps a rounding error from adding one.
                gpusUnknown ? null : (long) Math.ceil(entry.gpus - 1e-6),
                entry.uncounted && !gpusUnknown,
                List.copyOf(entry.quotas),
                List.copyOf(entry.participants),
                List.copyOf(entry.origins.values()),
                List.copyOf(entry.shares));
    }
}
