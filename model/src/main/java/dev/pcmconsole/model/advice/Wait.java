package dev.pcmconsole.model.advice;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.model.task.PodReport;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why a task waits.
 *
 * @param stated the scheduler's reason in a plain sentence, if it is one that the console knows
 * @param inferred the limit or shortage behind it, as the console reads it from the figures
 */
public record Wait(@Nullable Message stated, @Nullable Message inferred) {
    /** {@code rooms} are those of the fleet. */
    public static Wait of(Task task, Fleet fleet, List<Room> rooms) {
        PodReport pods = task.podReport();
        if (pods != null) {
            return new Wait(PodWaits.sentence(task, pods).orElse(null), null);
        }
        String reason = requireNonNullElse(task.reason(), "");
        Optional<Message> stated = WaitReasons.sentence(reason);
        if (task.held()) {
            return new Wait(reason.startsWith("JobHeld") ? stated.orElse(held()) : held(), null);
        }
        ParticipantRef place = task.participant();
        // For a job that waits in several queues, the one that comes nearest to taking it explains the wait.
        Optional<Room> nearest = rooms.stream()
                .filter(room -> place != null
                        && room.queue().isOn(place.key())
                        && task.queues().contains(room.queue().name())
                        && !room.stale())
                .min(Comparator.comparing(room -> Fit.of(task, room).verdict()));
        Blocker blocker = task.blockedBy();
        if (blocker != null) {
            return blocked(task, blocker, stated.orElse(null), fleet, nearest);
        }
        Optional<Message> behind = nearest.flatMap(room -> behind(task, reason, room, fleet));
        if (behind.isEmpty() && stated.isPresent() && nearest.isPresent() && WaitReasons.restsOnFigures(reason)) {
            return new Wait(Message.of("advice.wait.notShown", stated.get()), null);
        }
        return new Wait(stated.or(() -> unstarted(task)).orElse(null), behind.orElse(null));
    }

    private static Wait blocked(
            Task task, Blocker blocker, @Nullable Message stated, Fleet fleet, Optional<Room> room) {
        Message words = blocker.words();
        if (blocker.reservation() != null) {
            Optional<Message> barred = room.flatMap(own -> limit(task, own));
            if (barred.isPresent()) {
                return new Wait(null, Message.of("advice.both", barred.get(), words));
            }
            if (blocker.reservation().equals(task.reservation())) {
                return new Wait(words, null);
            }
            boolean begun = fleet.reservations().stream()
                    .anyMatch(row -> row.name().equals(blocker.reservation())
                            && task.isOn(row.participant().key())
                            && !row.start().isAfter(fleet.time()));
            Message until = begun
                    ? Message.of("advice.wait.afterReservation", words)
                    : Message.of("advice.wait.untilReservation", words);
            return new Wait(
                    null,
                    room.flatMap(Wait::nodesAway)
                            .map(away -> Message.of("advice.both", until, away))
                            .orElse(until));
        }
        Optional<QuotaLimit> limit = fleet.quotas().stream()
                .filter(row -> row.key().equals(blocker.quota()))
                .findFirst();
        if (limit.isEmpty()) {
            return new Wait(stated == null ? words : Message.of("advice.both", stated, words), null);
        }
        Message whole = blocker.permanent()
                ? words
                : limit.get().budget()
                        ? Message.of("advice.wait.untilBudget", words)
                        : Message.of("advice.wait.untilRoom", words);
        return new Wait(whole, null);
    }

    private static Optional<Message> behind(Task task, String reason, Room room, Fleet fleet) {
        if (WaitReasons.nodesAway(reason)) {
            return nodesAway(room).or(() -> reserved(task, room));
        }
        if (reason.equals("Priority")) {
            return limit(task, room)
                    .or(() -> ahead(task, room, fleet))
                    .or(() -> reserved(task, room))
                    .or(() -> shortage(task, room));
        }
        if (reason.startsWith("Partition")) {
            return limit(task, room);
        }
        if (reason.equals("Resources") || WaitReasons.sentence(reason).isEmpty()) {
            return limit(task, room).or(() -> reserved(task, room)).or(() -> shortage(task, room));
        }
        return reason.contains("PerUser") && task.user() != null ? Optional.of(usage(task, fleet)) : Optional.empty();
    }

    /** A node that is out of use because it is reserved is told of with its reservation. */
    private static Optional<Message> nodesAway(Room room) {
        long away = room.members().stream()
                .filter(node -> takesNoWork(node)
                        && !(node.state() == NodeState.UNAVAILABLE
                                && room.restrictions().reservedNow(node)))
                .count();
        return Optional.of(Message.of(
                        "advice.behind.nodesAway",
                        away,
                        room.queue().name(),
                        room.members().size()))
                .filter(any -> away > 0);
    }

    private static Optional<Message> reserved(Task task, Room room) {
        return room.restrictions()
                .inTheWay(Demand.of(task), Restrictions.seconds(task), room)
                .filter(any -> task.reservation() == null)
                .map(Restrictions::words);
    }

    private static Optional<Message> limit(Task task, Room room) {
        // A draining queue is closed to new jobs, and still starts those that it has.
        boolean draining = "DRAIN".equalsIgnoreCase(room.queue().state());
        return Optional.of(Fit.of(task, room))
                .filter(fit -> fit.verdict() == Fit.Verdict.NEVER
                        && !(draining
                                && Admission.objections(Demand.of(task), room).isEmpty()))
                .map(fit -> Message.of("advice.behind.limit", room.queue().name(), fit.why()));
    }

    private static Optional<Message> shortage(Task task, Room room) {
        return Shortage.of(Demand.of(task), room)
                .map(lack -> Message.of(
                        "advice.behind.shortage", lack.needs(), room.queue().name(), lack.free()));
    }

    private static Optional<Message> ahead(Task task, Room room, Fleet fleet) {
        if (task.priority() != null) {
            return Line.of(task, fleet).stream()
                    .filter(line -> line.queue().equals(room.queue().name()) && line.place() > 1)
                    .findFirst()
                    .map(line -> Message.of("advice.behind.ahead", line.place() - 1, line.queue()));
        }
        Instant since = task.submitted();
        long earlier = neighbours(task, fleet)
                .filter(other -> other.state() == TaskState.PENDING
                        && !other.held()
                        && other.queues().contains(room.queue().name()))
                .filter(other -> since != null
                        && other.submitted() != null
                        && other.submitted().isBefore(since))
                .mapToLong(Task::count)
                .sum();
        return earlier == 0
                ? Optional.empty()
                : Optional.of(Message.of(
                        "advice.behind.earlier", earlier, room.queue().name()));
    }

    private static Message usage(Task task, Fleet fleet) {
        List<Task> running = neighbours(task, fleet)
                .filter(other -> other.holdsResources() && Objects.equals(other.user(), task.user()))
                .toList();
        return Message.of(
                "advice.behind.usage",
                running.size(),
                String.valueOf(task.user()),
                running.stream()
                        .mapToLong(other -> requireNonNullElse(other.cpus(), 0L))
                        .sum(),
                running.stream()
                        .mapToLong(other -> requireNonNullElse(other.gpus(), 0L))
                        .sum());
    }

    private static Stream<Task> neighbours(Task task, Fleet fleet) {
        return fleet.tasks().stream().filter(other -> Objects.equals(other.participant(), task.participant()));
    }

    private static Optional<Message> unstarted(Task task) {
        return "Saved".equalsIgnoreCase(task.rawState())
                ? Optional.of(Message.of("advice.wait.notPickedUp"))
                : Optional.empty();
    }

    private static Message held() {
        return Message.of("advice.wait.held");
    }

    static boolean takesNoWork(Node node) {
        return switch (node.state()) {
            case DRAINING, DRAINED, UNAVAILABLE, DOWN -> true;
            case IDLE, MIXED, ALLOCATED, UNKNOWN -> false;
        };
    }
}
