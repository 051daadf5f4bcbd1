package dev.pcmconsole.model.task;

import dev.pcmconsole.model.KeyIndex;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reuses the last round's object for each task that has not changed. Two rounds are in memory until the new one
 * reaches the screen, and every object that outlives its round lengthens a pause of the collector.
 */
public final class EarlierTasks {
    /** Servers round to whole seconds, and a reply takes time to arrive. */
    private static final Duration JITTER = Duration.ofSeconds(2);

    private final KeyIndex<Task> byKey;

    public EarlierTasks(List<Task> earlier) {
        byKey = new KeyIndex<>(earlier);
    }

    /** The last round's object if the task has not changed, else the given one. */
    public Task share(Task task) {
        Task earlier = byKey.find(task.key());
        return earlier != null && isSame(earlier, TaskBuilder.builder(task)) ? earlier : task;
    }

    /**
     * As {@link #share}, for a server that reports a running time and not the moment that it counts from. A figure that
     * keeps pace with the clock is stored as that moment, so that the task stays equal. Any other is kept as reported.
     *
     * @param read when the server gave the figure
     */
    public Task shareCounting(Task task, Instant read) {
        Long seconds = task.elapsedSeconds();
        if (seconds == null
                || seconds > read.getEpochSecond()
                || task.state() != TaskState.RUNNING
                || task.origins().get(0).carriedOver()) {
            return share(task);
        }
        Instant from = read.minusSeconds(seconds);
        Task earlier = byKey.find(task.key());
        Instant earlierFrom = earlier == null ? null : earlier.elapsedFrom();
        Long earlierSeconds = earlier == null ? null : earlier.elapsedSeconds();
        if (isNear(earlierFrom, from)) {
            from = earlierFrom;
        } else if (earlierSeconds == null ? !isNear(task.started(), from) : earlierSeconds.equals(seconds)) {
            return share(task);
        }
        TaskBuilder counting = TaskBuilder.builder(task).elapsedSeconds(null).elapsedFrom(from);
        return earlier != null && isSame(earlier, counting) ? earlier : counting.build();
    }

    /** A builder compares plain fields. So wide a record goes through method handles, which takes several times as long. */
    private static boolean isSame(Task earlier, TaskBuilder task) {
        return TaskBuilder.builder(earlier).equals(task);
    }

    private static boolean isNear(@Nullable Instant known, Instant other) {
        return known != null && Duration.between(known, other).abs().compareTo(JITTER) <= 0;
    }
}
