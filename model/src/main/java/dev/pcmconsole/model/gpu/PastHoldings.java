package dev.pcmconsole.model.gpu;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which cards each task held and when, because neither a scheduler nor an exporter says so once the task has
 * ended. It forgets a task when that leaves the fleet.
 */
public final class PastHoldings {
    /** A sample can be this much older than its time, so the first ones of a job may still show the job before it. */
    private static final Duration SAMPLE_LAG = Duration.ofSeconds(30);

    private static final Duration PRUNED_EVERY = Duration.ofMinutes(1);

    /**
     * A card, and the time in which its samples are the task's.
     *
     * @param shared other work was on the card too, so the figures are not the task's alone
     * @param inferred only a pod's name tied the card to the task
     */
    public record Holding(Gpu card, Instant from, Instant to, boolean shared, boolean inferred) {}

    /** Mutable, since every held card is visited in every fleet. */
    private static final class Seen {
        @Nullable
        Instant jobStart;

        Instant first = Instant.EPOCH;
        Instant last = Instant.EPOCH;
        long round = -1;
        boolean shared;
        boolean inferred;
    }

    private final Map<String, Map<String, Seen>> byTask = new HashMap<>();
    private long round;
    private Instant pruned = Instant.EPOCH;

    public synchronized void observe(Fleet fleet) {
        round++;
        Freshness freshness = Freshness.of(fleet);
        for (Gpu card : fleet.gpus()) {
            if (!card.owners().isEmpty() && !freshness.isStale(card)) {
                card.owners().forEach(owner -> note(card, owner, fleet.time()));
            }
        }
        if (!byTask.isEmpty() && Duration.between(pruned, fleet.time()).abs().compareTo(PRUNED_EVERY) >= 0) {
            pruned = fleet.time();
            byTask.keySet()
                    .retainAll(fleet.tasks().stream()
                            .map(Task::key)
                            .filter(byTask::containsKey)
                            .collect(Collectors.toSet()));
        }
    }

    /** Those of the fleet's cards that a task is known to have held, by name. */
    public synchronized List<Holding> of(Task task, Fleet fleet) {
        Map<String, Seen> seen = byTask.getOrDefault(task.key(), Map.of());
        Stream<Holding> found = seen.isEmpty()
                ? wholeNodes(task, fleet)
                : fleet.gpus().stream()
                        .flatMap(card -> Stream.ofNullable(seen.get(card.key()))
                                .flatMap(when -> holding(card, when, task).stream()));
        return found.sorted(Comparator.comparing(holding -> holding.card().name(), Names::compare))
                .toList();
    }

    private void note(Gpu card, GpuOwner owner, Instant now) {
        String task = owner.task();
        if (task == null) {
            return;
        }
        Seen seen = byTask.computeIfAbsent(task, unseen -> new HashMap<>(2))
                .computeIfAbsent(card.key(), unseen -> new Seen());
        Instant jobStart = owner.isJob() && card.owners().size() == 1 ? card.heldSince() : null;
        // A job keeps its cards for its whole run. A pod's card may have served another while it was not seen on it.
        boolean again = seen.round >= round - 1 || (jobStart != null && jobStart.equals(seen.jobStart));
        if (!again || (jobStart != null && seen.jobStart != null && !jobStart.equals(seen.jobStart))) {
            seen.first = now;
            seen.shared = false;
            seen.jobStart = null;
        }
        seen.jobStart = jobStart == null ? seen.jobStart : jobStart;
        seen.last = now;
        seen.round = round;
        seen.inferred = owner.inferred();
        seen.shared |= card.owners().size() > 1 && card.owners().stream().anyMatch(other -> !task.equals(other.task()));
    }

    private static Optional<Holding> holding(Gpu card, Seen seen, Task task) {
        Instant ended = task.ended();
        Instant started = task.started();
        // A requeued job has its old key, and the cards of an earlier run are not those of this one.
        if (started != null && seen.last.isBefore(started)) {
            return Optional.empty();
        }
        Instant from = seen.jobStart == null ? seen.first : seen.jobStart.plus(SAMPLE_LAG);
        Instant to = ended != null && (seen.jobStart != null || ended.isBefore(seen.last)) ? ended : seen.last;
        return Optional.of(new Holding(card, from, to, seen.shared || task.sharesGpu(), seen.inferred));
    }

    /** A batch job that was never seen running, but had as many cards as its nodes have, had all of theirs. */
    private static Stream<Holding> wholeNodes(Task task, Fleet fleet) {
        ParticipantRef place = task.participant();
        Instant started = task.started();
        Instant ended = task.ended();
        if (place == null || started == null || ended == null || task.kind() != TaskKind.HPC || task.sharesGpu()) {
            return Stream.empty();
        }
        Set<String> hosts = Set.copyOf(task.hosts());
        List<Long> totals = fleet.nodes().stream()
                .filter(node -> node.isOn(place.key()) && hosts.contains(node.name()))
                .map(node -> node.gpus().total())
                .filter(Objects::nonNull)
                .toList();
        long counted = totals.stream().mapToLong(Long::longValue).sum();
        List<Gpu> cards = fleet.gpus().stream()
                .filter(card -> card.isOn(place.key()) && card.node() != null && hosts.contains(card.node()))
                .toList();
        boolean all = totals.size() == hosts.size()
                && Objects.equals(task.gpus(), counted)
                && cards.size() == counted
                && cards.stream().allMatch(card -> card.partitions().isEmpty());
        return all
                ? cards.stream().map(card -> new Holding(card, started.plus(SAMPLE_LAG), ended, false, false))
                : Stream.empty();
    }
}
