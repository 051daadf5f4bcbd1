package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import java.time.Instant;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Counts running and pending tasks. A waiting array counts as all of its tasks. */
public final class TaskTally {
    private long running;
    private long pending;
    private @Nullable Instant waitingSince;

    public static TaskTally of(Collection<Task> tasks) {
        TaskTally tally = new TaskTally();
        tasks.forEach(tally::add);
        return tally;
    }

    void add(Task task) {
        if (task.state() == TaskState.RUNNING) {
            running += task.count();
        } else if (task.state() == TaskState.PENDING) {
            pending += task.count();
            Instant submitted = task.submitted();
            if (!task.held() && submitted != null && (waitingSince == null || submitted.isBefore(waitingSince))) {
                waitingSince = submitted;
            }
        }
    }

    public long running() {
        return running;
    }

    public long pending() {
        return pending;
    }

    @Nullable
    Instant waitingSince() {
        return waitingSince;
    }
}
