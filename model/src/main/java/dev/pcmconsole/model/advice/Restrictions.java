package dev.pcmconsole.model.advice;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.quota.Applicant;
import dev.pcmconsole.model.quota.Limits;
import dev.pcmconsole.model.quota.Need;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.QuotaScope;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.Reservation;
import dev.pcmconsole.model.task.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A participant's limits and reservations, as they stand at one moment. */
public final class Restrictions {
    static final Restrictions NONE = new Restrictions(Limits.NONE, List.of(), List.of(), Instant.EPOCH);
    /** What Slurm takes a job without a time limit to run for. */
    private static final long YEAR_SECONDS = Duration.ofDays(365).toSeconds();

    private final Limits limits;
    private final List<Taken> reservations;
    private final Instant now;

    private record Taken(Reservation by, Set<String> hosts) {}

    /** A reservation of only some cores leaves its nodes usable, and is left out. */
    public Restrictions(Limits limits, List<Reservation> reservations, List<Node> nodes, Instant now) {
        this.limits = limits;
        this.now = now;
        this.reservations = reservations.stream()
                .filter(row -> !row.endedBy(now))
                .sorted(Comparator.comparing(Reservation::start))
                .map(row -> new Taken(row, Set.copyOf(row.hosts())))
                .filter(taken -> Room.covers(
                        taken.by.cpus(),
                        nodes.stream()
                                .filter(node -> taken.hosts.contains(node.name()))
                                .mapToLong(node -> requireNonNullElse(Admission.usableCpus(node), 0L))
                                .sum()))
                .toList();
    }

    /** By the participant's key, for those that have any. */
    static Map<String, Restrictions> of(Fleet fleet) {
        Map<String, List<QuotaLimit>> quotas = fleet.quotas().stream()
                .collect(groupingBy(row -> row.participant().key()));
        Map<String, List<Reservation>> reserved = fleet.reservations().stream()
                .collect(groupingBy(row -> row.participant().key()));
        return Stream.concat(quotas.keySet().stream(), reserved.keySet().stream())
                .distinct()
                .collect(toMap(
                        place -> place,
                        place -> new Restrictions(
                                new Limits(quotas.getOrDefault(place, List.of())),
                                reserved.getOrDefault(place, List.of()),
                                reserved.containsKey(place)
                                        ? fleet.nodes().stream()
                                                .filter(node -> node.isOn(place))
                                                .toList()
                                        : List.of(),
                                fleet.time())));
    }

    /** How long a scheduler must expect the task to run; 0 if that is unknown. */
    public static long seconds(Task task) {
        Limit wall = task.wallSeconds();
        return wall == null ? 0 : Math.min(YEAR_SECONDS, wall.value());
    }

    /** The limit that the job is too large for, else the first that has too little left. */
    Optional<Need> limitOn(Demand demand, Applicant who, Queue queue) {
        List<Need> needs = limits.binding(who.in(queue.name())).stream()
                // The queue's own figures tell of these already.
                .filter(limit ->
                        !(limit.scope() == QuotaScope.QUEUE && queue.kind().hasQuota()))
                .map(limit -> limit.budget()
                        ? new Need(limit, spends(demand, limit) ? 1 : 0)
                        : Need.of(limit, demand::amount))
                .filter(Need::exceedsWhatIsLeft)
                .toList();
        return needs.stream()
                .filter(Need::tooLarge)
                .findFirst()
                .or(() -> needs.stream().findFirst());
    }

    /** Whether the job's QOS is unknown, and some QOS would change what the limits say. It may be the account's default. */
    boolean dependsOnQos(Demand demand, Applicant who, Queue queue) {
        return who.qos() == null
                && limits.qosNames()
                        .anyMatch(qos -> !limitOn(demand, new Applicant(who.tenant(), who.user(), qos, null), queue)
                                .map(Need::tooLarge)
                                .equals(limitOn(demand, who, queue).map(Need::tooLarge)));
    }

    /** Whether a site starts a job that would overdraw a budget is not known, so only a spent one counts. */
    private static boolean spends(Demand demand, QuotaLimit budget) {
        return !budget.resource().startsWith("gres/") || demand.allGpus() > 0;
    }

    /**
     * The reservation that keeps the job from starting in that queue now, however idle its nodes are. Where nodes that
     * are down or drained suffice to explain it, no reservation is blamed.
     *
     * @param required the hosts that the job insists on
     */
    public Optional<Reservation> barring(Demand demand, long seconds, List<String> required, List<Node> members) {
        List<Taken> met = within(seconds);
        if (met.isEmpty()) {
            return Optional.empty();
        }
        Optional<Reservation> onRequired = takingMost(met, required);
        if (onRequired.isPresent() || required.size() >= demand.nodes()) {
            return onRequired;
        }
        List<Node> able = members.stream()
                .filter(node -> Admission.couldHold(node, demand))
                .toList();
        List<Node> left = able.stream().filter(node -> !takes(met, node)).toList();
        long leftAndUp = left.stream().filter(node -> !Wait.takesNoWork(node)).count();
        long takenAndUp = able.stream()
                .filter(node -> takes(met, node) && (node.state() == NodeState.UNAVAILABLE || !Wait.takesNoWork(node)))
                .count();
        boolean decisive = left.size() < demand.nodes() || leftAndUp + takenAndUp >= demand.nodes();
        return able.size() >= demand.nodes() && leftAndUp < demand.nodes() && decisive
                ? takingMost(met, names(able))
                : Optional.empty();
    }

    /** The same, or else the reservation that takes the only nodes with room for it now. */
    Optional<Reservation> inTheWay(Demand demand, long seconds, Room room) {
        List<Taken> met = within(seconds);
        if (met.isEmpty() || !room.allListed()) {
            return Optional.empty();
        }
        List<Node> free = Shortage.nodesWithRoom(demand, room).toList();
        boolean decisive = free.size() >= demand.nodes()
                && free.stream().filter(node -> !takes(met, node)).count() < demand.nodes();
        return barring(demand, seconds, List.of(), room.members())
                .or(() -> decisive ? takingMost(met, names(free)) : Optional.empty());
    }

    boolean reservedNow(Node node) {
        return takes(within(0), node);
    }

    /** Such as "maintenance upgrade takes the nodes that it needs from … until …". */
    public static Message words(Reservation row) {
        Instant end = row.end();
        Message name = row.maintenance()
                ? Message.of("reservation.named.maintenance", row.name())
                : Message.of("reservation.named", row.name());
        return end == null
                ? Message.of("reservation.takes", name, row.start())
                : Message.of("reservation.takesUntil", name, row.start(), end);
    }

    /** Those that a job would meet if it started now. */
    private List<Taken> within(long seconds) {
        Instant end = now.plusSeconds(Math.min(YEAR_SECONDS, seconds));
        return reservations.stream()
                .filter(taken -> !taken.by.start().isAfter(end))
                .toList();
    }

    private static boolean takes(List<Taken> met, Node node) {
        return met.stream().anyMatch(taken -> taken.hosts.contains(node.name()));
    }

    private static Optional<Reservation> takingMost(List<Taken> met, List<String> hosts) {
        return met.stream()
                .map(taken -> Map.entry(
                        taken.by, hosts.stream().filter(taken.hosts::contains).count()))
                .filter(entry -> entry.getValue() > 0)
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    private static List<String> names(List<Node> nodes) {
        return nodes.stream().map(Node::name).toList();
    }
}
