package dev.pcmconsole.model.advice;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.site.Queue;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Whether a job would start in a queue, inferred from limits and free capacity. Accounts, reservations, card models
 * and priorities are not known here.
 *
 * @param why what is free, or what stands in the way
 */
public record Fit(Queue queue, Verdict verdict, Message why) {
    public enum Verdict {
        NOW,
        /** Its limits admit the job, and it is too full. */
        LATER,
        UNKNOWN,
        NEVER
    }

    /** The best first: those with room, and of those the ones where fewest wait. Rates have no common currency. */
    public static List<Fit> rank(Demand demand, List<Room> rooms) {
        return rooms.stream()
                .map(room -> of(demand, room))
                .sorted(Comparator.comparing(Fit::verdict)
                        .thenComparingLong(fit -> fit.queue.pendingTasks())
                        .thenComparing(fit -> fit.queue.key()))
                .toList();
    }

    public static Fit of(Demand demand, Room room) {
        Queue queue = room.queue();
        List<Objection> objections = Admission.objections(demand, room);
        if (!objections.isEmpty()) {
            return new Fit(queue, Verdict.NEVER, objections.get(0).message());
        }
        if (room.stale()) {
            return new Fit(queue, Verdict.UNKNOWN, Message.of("advice.fit.stale"));
        }
        if (!room.open()) {
            return new Fit(queue, Verdict.NEVER, Message.of("advice.fit.closed", String.valueOf(queue.state())));
        }
        Optional<Shortage> shortage = Shortage.of(demand, room);
        if (shortage.isPresent()) {
            Shortage lack = shortage.get();
            return new Fit(
                    queue,
                    Verdict.LATER,
                    lack.needs().key().equals("advice.need.nodes")
                            ? Message.of("advice.fit.scattered")
                            : Message.of("advice.fit.short", lack.free(), lack.needs()));
        }
        Long free = (demand.allGpus() > 0 ? room.gpus() : queue.cpus()).free();
        if (free == null || !Shortage.canTell(demand, room)) {
            return new Fit(queue, Verdict.UNKNOWN, Message.of("advice.fit.unknown"));
        }
        return new Fit(
                queue,
                Verdict.NOW,
                demand.allGpus() > 0 ? Message.of("advice.fit.gpus", free) : Message.of("advice.fit.cpus", free));
    }
}
