package dev.pcmconsole.model.task;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lets a round's tasks share with the last round's all that has not changed. Two rounds are in memory until the new one
 * reaches the screen, and every object that outlives its round lengthens a pause of the collector.
 */
public final class EarlierTasks {
    private final Map<String, Task> byKey;

    public EarlierTasks(List<Task> earlier) {
        byKey = new HashMap<>(earlier.size() * 2);
        earlier.forEach(task -> byKey.put(task.key(), task));
    }

    /** A task that equals the given one. */
    public Task share(Task task) {
        Task earlier = byKey.get(task.key());
        if (earlier == null) {
            return task;
        }
        if (earlier.equals(task)) {
            return earlier;
        }
        return TaskBuilder.builder(task)
                .key(earlier.key())
                .id(same(task.id(), earlier.id()))
                .jobId(sameOrNull(task.jobId(), earlier.jobId()))
                .coordinatorId(sameOrNull(task.coordinatorId(), earlier.coordinatorId()))
                .name(same(task.name(), earlier.name()))
                .submitted(sameOrNull(task.submitted(), earlier.submitted()))
                .started(sameOrNull(task.started(), earlier.started()))
                .wallSeconds(sameOrNull(task.wallSeconds(), earlier.wallSeconds()))
                .hosts(same(task.hosts(), earlier.hosts()))
                .gpuSlots(same(task.gpuSlots(), earlier.gpuSlots()))
                .spec(same(task.spec(), earlier.spec()))
                .origins(same(task.origins(), earlier.origins()))
                .build();
    }

    private static <V> V same(V value, V earlier) {
        return value.equals(earlier) ? earlier : value;
    }

    private static <V> @Nullable V sameOrNull(@Nullable V value, @Nullable V earlier) {
        return Objects.equals(value, earlier) ? earlier : value;
    }
}
