package dev.pcmconsole.services.slurm.rows;

import dev.pcmconsole.model.KeyIndex;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Keeps for a while the jobs that left Slurm's list before they were seen to finish. */
public final class GoneJobs {
    private static final Duration KEPT = Duration.ofMinutes(15);
    private static final int MOST_KEPT = 10_000;

    private final Deque<Departure> gone = new ArrayDeque<>();
    private List<Task> unfinished = List.of();

    private record Departure(Task task, Instant missed) {}

    /** The listed tasks, then those that are gone. The job ids in {@code continuing} never count as gone. */
    public List<Task> withGone(List<Task> listed, Set<String> continuing, Instant now) {
        KeyIndex<Task> keys = new KeyIndex<>(listed);
        Predicate<Task> present = task -> keys.indexOf(task.key()) >= 0 || continuing.contains(task.id());
        gone.removeIf(departure ->
                present.test(departure.task()) || !departure.missed().plus(KEPT).isAfter(now));
        unfinished.stream().filter(present.negate()).forEach(task -> gone.add(new Departure(asGone(task), now)));
        while (gone.size() > MOST_KEPT) {
            gone.removeFirst();
        }
        unfinished = listed.stream().filter(task -> !task.state().finished()).toList();
        return Stream.concat(listed.stream(), gone.stream().map(Departure::task))
                .toList();
    }

    private static Task asGone(Task task) {
        return TaskBuilder.builder(task)
                .gone(true)
                .state(TaskState.UNKNOWN)
                .rawState(null)
                .reason(null)
                .held(false)
                .expectedStart(null)
                .elapsedSeconds(null)
                .elapsedFrom(null)
                .gpuSlots(List.of())
                .build();
    }
}
