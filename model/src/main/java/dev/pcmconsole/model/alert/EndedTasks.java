package dev.pcmconsole.model.alert;

import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** The tasks that ended lately. A scheduler forgets them sooner than a burst of failures is over. */
final class EndedTasks {
    private static final int MOST = 50_000;

    private final Map<String, Task> tasks = new LinkedHashMap<>();

    /** Returns every task known to have succeeded or failed after {@code from}. */
    Collection<Task> after(Instant from, Fleet fleet) {
        tasks.values().removeIf(task -> !endedAfter(task, from));
        for (Task task : fleet.tasks()) {
            if (endedAfter(task, from) && tasks.size() < MOST) {
                tasks.put(task.key(), task);
            }
        }
        return tasks.values();
    }

    private static boolean endedAfter(Task task, Instant from) {
        Instant ended = task.ended();
        return (task.state() == TaskState.FAILED || task.state() == TaskState.SUCCEEDED)
                && ended != null
                && ended.isAfter(from);
    }
}
