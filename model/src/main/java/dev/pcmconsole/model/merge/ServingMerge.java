package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.InstanceBuilder;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingJobBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Places serving jobs, and gives their pods the cards that name them. */
final class ServingMerge {
    private record Holder(@Nullable ParticipantRef participant, String pod) {}

    private final Map<Holder, List<Gpu>> byPod = new HashMap<>();

    ServingMerge(List<Gpu> cards, Freshness freshness) {
        for (Gpu card : cards) {
            if (card.owners().isEmpty() || freshness.isStale(card)) {
                continue;
            }
            card.owners()
                    .forEach(owner -> byPod.computeIfAbsent(
                                    new Holder(card.participant(), owner.id()), unseen -> new ArrayList<>(1))
                            .add(card));
        }
    }

    static List<ServingJob> jobs(List<Reading> readings, ParticipantResolver resolver, TenantAliases aliases) {
        Map<String, ServingJob> rows = new LinkedHashMap<>();
        for (Reading reading : readings) {
            ParticipantRef resolved = resolver.schedulersParticipant(reading);
            for (ServingJob job : reading.rows(Report::serving)) {
                ParticipantRef place = resolved == null ? job.participant() : resolved;
                String tenant = aliases.of(job, job.tenant());
                ServingJob placed = Objects.equals(place, job.participant()) && Objects.equals(tenant, job.tenant())
                        ? job
                        : ServingJobBuilder.builder(job)
                                .participant(place)
                                .tenant(tenant)
                                .build();
                rows.merge(
                        placed.key(),
                        placed,
                        (first, other) -> ServingJobBuilder.builder(first)
                                .origins(RowJoin.origins(first, other))
                                .build());
            }
        }
        return List.copyOf(rows.values());
    }

    ServingJob measured(ServingJob job) {
        if (byPod.isEmpty()) {
            return job;
        }
        Map<String, Gpu> all = new HashMap<>();
        List<Instance> instances = new ArrayList<>();
        for (Instance instance : job.instances()) {
            List<Gpu> cards = byPod.getOrDefault(
                    new Holder(job.participant(), job.namespace() + "/" + instance.name()), List.of());
            cards.forEach(card -> all.put(card.key(), card));
            instances.add(
                    cards.isEmpty()
                            ? instance
                            : InstanceBuilder.builder(instance)
                                    .cards(cards.stream().map(Gpu::key).toList())
                                    .gpuLoad(Gpu.meanLoad(cards))
                                    .build());
        }
        return all.isEmpty()
                ? job
                : ServingJobBuilder.builder(job)
                        .instances(instances)
                        .gpuLoad(Gpu.meanLoad(all.values()))
                        .build();
    }
}
