package dev.pcmconsole.model.advice;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.quota.Applicant;
import dev.pcmconsole.model.quota.Need;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Task;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Whether a job would start in a queue, inferred from limits, reservations and free capacity. Priorities are
 * not considered.
 *
 * @param why what is free, or what stands in the way
 */
public record Fit(Queue queue, Verdict verdict, Message why) {
    private static final Comparator<Fit> BEST_FIRST = Comparator.comparing(Fit::verdict)
            .thenComparingLong(fit -> requireNonNullElse(fit.queue.pending(), Long.MAX_VALUE))
            .thenComparing(fit -> fit.queue.key());

    public enum Verdict {
        NOW,
        /** Its limits admit the job, but it is too full, a quota is in use or a reservation is in the way. */
        LATER,
        UNKNOWN,
        NEVER
    }

    /** The best first: those with room, and of those the ones where fewest wait. Rates have no common currency. */
    public static List<Fit> rank(Demand demand, List<Room> rooms) {
        return rank(demand, Applicant.UNKNOWN, rooms);
    }

    public static List<Fit> rank(Demand demand, Applicant who, List<Room> rooms) {
        return rooms.stream()
                .map(room -> of(demand, who, room))
                .sorted(BEST_FIRST)
                .toList();
    }

    /** As for its demand, but free capacity is of no use to a task that the scheduler holds back for good. */
    public static List<Fit> rank(Task task, List<Room> rooms) {
        return rooms.stream()
                .map(room -> of(task, room).given(task))
                .sorted(BEST_FIRST)
                .toList();
    }

    public static Fit of(Demand demand, Room room) {
        return of(demand, Applicant.UNKNOWN, room);
    }

    public static Fit of(Demand demand, Applicant who, Room room) {
        return of(demand, requireNonNullElse(demand.seconds(), 0L), who, room);
    }

    static Fit of(Task task, Room room) {
        return of(Demand.of(task), Restrictions.seconds(task), applicant(task, room), room);
    }

    /** A QOS means something only at its own site. */
    static Applicant applicant(Task task, Room room) {
        return new Applicant(
                task.tenant(), task.user(), task.isOn(room.queue().participant().key()) ? task.qos() : null, null);
    }

    private static Fit of(Demand demand, long seconds, Applicant who, Room room) {
        Queue queue = room.queue();
        List<Objection> objections = Admission.objections(demand, room);
        if (!objections.isEmpty()) {
            return new Fit(queue, Verdict.NEVER, objections.get(0).message());
        }
        if (room.stale()) {
            return new Fit(queue, Verdict.UNKNOWN, Message.of("advice.fit.stale"));
        }
        if (!room.open()) {
            String state = queue.state();
            return new Fit(
                    queue,
                    Verdict.NEVER,
                    state == null ? Message.of("advice.fit.notOpen") : Message.of("advice.fit.closed", state));
        }
        if (room.restrictions().dependsOnQos(demand, who, queue)) {
            return new Fit(queue, Verdict.UNKNOWN, Message.of("advice.fit.qosUnknown"));
        }
        Optional<Need> limit = room.restrictions().limitOn(demand, who, queue);
        if (limit.isPresent()) {
            return new Fit(
                    queue,
                    limit.get().tooLarge() ? Verdict.NEVER : Verdict.LATER,
                    limit.get().state());
        }
        Optional<Message> lack = room.restrictions()
                .inTheWay(demand, seconds, room)
                .map(row -> row.maintenance()
                        ? Message.of("advice.fit.maintenance", row.name())
                        : Message.of("advice.fit.reserved", row.name()))
                .or(() -> Shortage.inTotal(demand, room)
                        .map(shortage -> Message.of("advice.fit.short", shortage.free(), shortage.needs())))
                .or(() -> Shortage.ofNodes(demand, room).map(shortage -> Message.of("advice.fit.scattered")));
        if (lack.isPresent()) {
            return new Fit(queue, Verdict.LATER, lack.get());
        }
        // Free quota is a promise, and does not tell that any node has room.
        return !queue.kind().hasQuota() && Shortage.canTell(demand, room)
                ? withRoom(demand, room)
                : unknown(demand, room);
    }

    private static Fit withRoom(Demand demand, Room room) {
        String model = demand.gpuModel();
        if (model != null && demand.allGpus() > 0) {
            long cards = room.members().stream()
                    .mapToLong(
                            node -> requireNonNullElse(GpuModels.on(node, model).free(), 0L))
                    .sum();
            return new Fit(room.queue(), Verdict.NOW, Message.of("advice.fit.model", demand.gpuPhrase(cards)));
        }
        Long free = (demand.allGpus() > 0 ? room.gpus() : room.queue().cpus()).free();
        if (free == null) {
            return unknown(demand, room);
        }
        return new Fit(
                room.queue(),
                Verdict.NOW,
                demand.allGpus() > 0 ? Message.of("advice.fit.gpus", free) : Message.of("advice.fit.cpus", free));
    }

    private static Fit unknown(Demand demand, Room room) {
        String model = demand.gpuModel();
        Message why = model == null ? Message.of("advice.fit.unknown") : Message.of("advice.fit.modelUnknown", model);
        return new Fit(
                room.queue(), Verdict.UNKNOWN, demand.sharesGpu() ? Message.of("advice.fit.sharesUnknown") : why);
    }

    private Fit given(Task task) {
        if (verdict != Verdict.NEVER && WaitReasons.neverStarts(task)) {
            return new Fit(queue, Verdict.NEVER, Message.of("advice.fit.neverStarts"));
        }
        return verdict == Verdict.NOW && WaitReasons.mayAlsoBar(task, queue)
                ? new Fit(queue, Verdict.UNKNOWN, Message.of("advice.fit.sameObstacle"))
                : this;
    }
}
