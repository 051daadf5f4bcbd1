package dev.pcmconsole.services.slurm.limits;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.advice.Demand;
import dev.pcmconsole.model.advice.Restrictions;
import dev.pcmconsole.model.quota.Limits;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Reservation;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.slurm.rows.JobRequests;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the reservation that a waiting job cannot start before. Slurm's word never names it. */
final class ReservationBlockers {
    private static final Set<String> WORDS = Set.of("ReqNodeNotAvail", "NodeDown", "Resources", "Priority");

    private final List<Reservation> reservations;
    private final Restrictions restrictions;
    private final Map<String, List<Node>> members = new HashMap<>();
    private final JobRequests requests;
    private final Instant now;
    private final Map<Asked, Optional<Blocker>> known = new HashMap<>();

    private record Asked(List<String> queues, Demand demand, long seconds, List<String> hosts) {}

    ReservationBlockers(List<Reservation> reservations, List<Node> nodes, JobRequests requests, Instant now) {
        this.reservations = reservations;
        this.requests = requests;
        this.now = now;
        restrictions = new Restrictions(Limits.NONE, reservations, nodes, now);
        nodes.forEach(node -> node.queues()
                .forEach(queue -> members.computeIfAbsent(queue, name -> new ArrayList<>())
                        .add(node)));
    }

    Optional<Blocker> of(Task job) {
        if (job.reservation() != null) {
            return reservations.stream()
                    .filter(row ->
                            row.name().equals(job.reservation()) && row.start().isAfter(now))
                    .findFirst()
                    .filter(any -> "Reservation".equals(job.reason()))
                    .map(row -> new Blocker(
                            Message.of("reservation.awaited", row.name(), row.start()), null, false, row.name()));
        }
        if (reservations.isEmpty() || !WORDS.contains(requireNonNullElse(job.reason(), ""))) {
            return Optional.empty();
        }
        return known.computeIfAbsent(
                new Asked(job.queues(), Demand.of(job), Restrictions.seconds(job), requests.requiredHosts(job)),
                this::inEveryQueue);
    }

    private Optional<Blocker> inEveryQueue(Asked job) {
        List<Reservation> found = job.queues().stream()
                .flatMap(
                        queue -> restrictions
                                .barring(
                                        job.demand(),
                                        job.seconds(),
                                        job.hosts(),
                                        members.getOrDefault(queue, List.of()))
                                .stream())
                .toList();
        return found.stream()
                .findFirst()
                .filter(any -> found.size() == job.queues().size())
                .map(row -> new Blocker(Restrictions.words(row), null, false, row.name()));
    }
}
