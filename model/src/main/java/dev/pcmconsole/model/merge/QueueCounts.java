package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueBuilder;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts the tasks of each queue, and tells where they cannot be counted. */
final class QueueCounts {
    /** By participant, then by queue. */
    private final Map<String, Map<String, TaskTally>> tallies = new HashMap<>();

    private final Map<String, SourceTasks> bySource = new HashMap<>();
    private final Map<String, SourceStatus> sources = new HashMap<>();

    /** What one source's tasks say about their queues. */
    private static final class SourceTasks {
        private boolean namesQueues;
        /** An unfinished HPC task has neither a participant nor a queue, so it may be in any. */
        private boolean unplaced;
        /** The participants with an unfinished HPC task that names no queue. */
        private final Set<String> placesWithUnnamed = new HashSet<>();
    }

    QueueCounts(List<Task> tasks, List<SourceStatus> sources) {
        sources.forEach(source -> this.sources.put(source.name(), source));
        tasks.forEach(this::add);
    }

    Queue addTo(Queue queue) {
        TaskTally tally =
                tallies.getOrDefault(queue.participant().key(), Map.of()).getOrDefault(queue.name(), new TaskTally());
        if (queue.kind().hasQuota()) {
            // These count their own work, which includes serving jobs and work that has no GPUs.
            return QueueBuilder.builder(queue)
                    .waitingSince(tally.waitingSince())
                    .build();
        }
        return QueueBuilder.builder(queue)
                .runningTasks(tally.running())
                .pendingTasks(tally.pending())
                .tasksUnknown(isUnknown(queue))
                .waitingSince(tally.waitingSince())
                .build();
    }

    private void add(Task task) {
        SourceTasks source = bySource.computeIfAbsent(task.origins().get(0).source(), name -> new SourceTasks());
        ParticipantRef place = task.participant();
        if (task.queue() != null && place != null) {
            source.namesQueues = true;
            Map<String, TaskTally> queues = tallies.computeIfAbsent(place.key(), key -> new HashMap<>());
            for (String queue : task.queues()) {
                queues.computeIfAbsent(queue, name -> new TaskTally()).add(task);
            }
        } else if (task.kind() == TaskKind.HPC && !task.state().finished()) {
            source.unplaced |= place == null && task.parts().isEmpty();
            task.parts()
                    .forEach(part ->
                            source.placesWithUnnamed.add(part.participant().key()));
            if (place != null) {
                source.placesWithUnnamed.add(place.key());
            }
        }
    }

    private boolean isUnknown(Queue queue) {
        String name = queue.origins().get(0).source();
        SourceStatus status = sources.get(name);
        SourceTasks source = bySource.get(name);
        String place = queue.participant().key();
        if (source == null) {
            // A partial round with no task in it may be one whose task list failed.
            return status != null && status.state() == SourceState.PARTIAL && !tallies.containsKey(place);
        }
        if (status != null && status.role() == SourceRole.SCHEDULER) {
            return false;
        }
        return source.unplaced
                || source.placesWithUnnamed.contains(place)
                || !(source.namesQueues || tallies.containsKey(place));
    }
}
