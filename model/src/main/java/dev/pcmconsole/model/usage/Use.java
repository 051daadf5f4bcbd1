package dev.pcmconsole.model.usage;

import dev.pcmconsole.model.ai.AiSchema;
import dev.pcmconsole.model.ai.Usage;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.task.PodReport;
import dev.pcmconsole.model.task.Task;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one party was seen to hold.
 *
 * @param observedHours how long its participant was watched. Only the entry with no tenant and no user has it
 */
public record Use(Party party, Hours gpus, Hours cpus, double observedHours) {
    /** What the fleet would add up to in an hour. Stale rows are left out. */
    public static Collection<Use> perHour(Fleet fleet) {
        Freshness freshness = Freshness.of(fleet);
        Map<Party, Use> all = new HashMap<>();
        Consumer<Use> count = use -> all.merge(use.party, use, Use::plus);
        for (Participant site : fleet.participants()) {
            if (!freshness.isStale(site)) {
                count.accept(new Use(new Party(site.participant(), null, null), Hours.NONE, Hours.NONE, 1));
            }
        }
        for (Task task : fleet.tasks()) {
            if (task.holdsResources() && task.participant() != null && !freshness.isStale(task)) {
                PodReport pods = task.podReport();
                Number cards = pods != null && pods.cards() > 0 ? (Number) pods.cards() : task.gpusInUse();
                count.accept(new Use(Party.of(task), Hours.of(cards, task.gpuLoad()), Hours.of(task.cpus(), null), 0));
            }
        }
        for (ServingJob job : fleet.serving()) {
            if (job.participant() != null && !freshness.isStale(job)) {
                count.accept(new Use(
                        new Party(job.participant(), job.tenant(), job.user()),
                        Hours.of(job.gpusHeld(), job.gpuLoad()),
                        Hours.of(coresHeld(job), null),
                        0));
            }
        }
        for (Participant cluster : AiSchema.clustersOf(fleet)) {
            if (!freshness.isStale(cluster)) {
                boolean oldCards =
                        AiSchema.cluster(cluster).pool(Usage.Kind.CARD).total() == null
                                && fleet.gpus().stream()
                                        .anyMatch(card -> card.isOn(cluster.key()) && freshness.isStale(card));
                count.accept(rest(cluster, oldCards ? null : cluster.gpus().used(), all.values()));
            }
        }
        return all.values();
    }

    /** A coordinator's tasks state no cards or cores, so what an AI cluster has in use beyond the counted is nobody's. */
    private static Use rest(Participant cluster, @Nullable Long cards, Collection<Use> counted) {
        Use known = sumOn(cluster.key(), counted.stream());
        Long cores = cluster.cpus().used();
        return new Use(
                new Party(cluster.participant(), null, null),
                Hours.of(cards == null ? null : Math.max(0, cards - known.gpus.allocated()), null),
                Hours.of(cores == null ? null : Math.max(0, cores - known.cpus.allocated()), null),
                0);
    }

    /** The sum of the entries of the participant with that key. */
    static Use sumOn(String participant, Stream<Use> uses) {
        return uses.filter(use -> use.party.participant() != null
                        && use.party.participant().key().equals(participant))
                .reduce(new Use(new Party(null, null, null), Hours.NONE, Hours.NONE, 0), Use::plus);
    }

    /** Its demand is for all the instances that it wants, and only those that are there hold cores. */
    private static @Nullable Double coresHeld(ServingJob job) {
        Double wanted = job.demand().cpus();
        Long desired = job.desired();
        Long available = job.available();
        return wanted == null || desired == null || available == null
                ? null
                : wanted * Math.min(available, desired) / Math.max(1, desired);
    }

    public Use times(double factor) {
        return new Use(party, gpus.times(factor), cpus.times(factor), observedHours * factor);
    }

    private Use plus(Use other) {
        return new Use(party, gpus.plus(other.gpus), cpus.plus(other.cpus), observedHours + other.observedHours);
    }
}
