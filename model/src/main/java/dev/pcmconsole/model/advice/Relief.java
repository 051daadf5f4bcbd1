package dev.pcmconsole.model.advice;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Task;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** How many of a full queue's waiting tasks could start together in another queue, inferred from its free capacity. */
public record Relief(Queue queue, long tasks) {
    /** The alert rules ask at every reading, so only the emptiest queues and the first kinds of request are tried. */
    private static final int QUEUES = 16;

    private static final int REQUESTS = 32;

    /**
     * The queue that takes the most. A task that does not state its cores and cards might fit nowhere, and is left out,
     * like one that the scheduler bars for good.
     */
    public static Optional<Relief> best(Queue full, List<Task> waiting, List<Room> rooms) {
        Map<Demand, Long> demands = waiting.stream()
                .filter(task -> task.cpus() != null
                        && task.gpus() != null
                        && !WaitReasons.neverStarts(task)
                        && !WaitReasons.mayAlsoBar(task, full))
                .collect(Collectors.groupingBy(Demand::of, LinkedHashMap::new, Collectors.summingLong(Task::count)));
        boolean cards = demands.keySet().stream().anyMatch(demand -> demand.allGpus() > 0);
        return rooms.stream()
                // Another queue of the same participant is likely to share the full one's nodes.
                .filter(room -> !demands.isEmpty()
                        && !room.stale()
                        && !room.queue().isOn(full.participant().key()))
                .map(room ->
                        Map.entry(room, free(cards ? room.gpus() : room.queue().cpus())))
                .sorted(Map.Entry.<Room, Long>comparingByValue().reversed())
                .limit(QUEUES)
                .map(entry -> fill(entry.getKey(), demands))
                .filter(relief -> relief.tasks > 0)
                .max(Comparator.comparingLong(Relief::tasks));
    }

    private static Relief fill(Room room, Map<Demand, Long> demands) {
        long cpus = free(room.queue().cpus());
        long gpus = free(room.gpus());
        Map<String, Long> takenOfModel = new HashMap<>();
        long placed = 0;
        for (Map.Entry<Demand, Long> entry :
                demands.entrySet().stream().limit(REQUESTS).toList()) {
            Demand demand = entry.getKey();
            long space =
                    Math.min(cpus / demand.allCpus(), demand.allGpus() == 0 ? Long.MAX_VALUE : gpus / demand.allGpus());
            String model = demand.gpuModel();
            if (space > 0 && model != null && demand.allGpus() > 0) {
                space = Math.min(
                        space, (free(room.gpus(model)) - takenOfModel.getOrDefault(model, 0L)) / demand.allGpus());
            }
            if (space > 0 && Fit.of(demand, room).verdict() == Fit.Verdict.NOW) {
                long count = Math.min(space, entry.getValue());
                cpus -= count * demand.allCpus();
                gpus -= count * demand.allGpus();
                if (model != null) {
                    takenOfModel.merge(model, count * demand.allGpus(), Long::sum);
                }
                placed += count;
            }
        }
        return new Relief(room.queue(), placed);
    }

    private static long free(Pool pool) {
        return requireNonNullElse(pool.free(), 0L);
    }
}
