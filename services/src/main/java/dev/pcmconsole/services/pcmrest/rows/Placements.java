package dev.pcmconsole.services.pcmrest.rows;

import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.services.pcmrest.api.Refused;
import dev.pcmconsole.services.pcmrest.api.RestApi;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where each task runs. That costs a call a task, so it is kept until the task's status changes. */
public final class Placements {
    private static final int UNFINISHED_A_ROUND = 250;
    private static final int FINISHED_A_ROUND = 50;
    private static final Duration TIME_A_ROUND = Duration.ofSeconds(6);
    private static final Duration AGAIN_AFTER = Duration.ofMinutes(2);

    /** A scheduler lists a job for some minutes after its end, and the two reports merge only on the job id. */
    private static final Duration LISTED_AFTER_END = Duration.ofMinutes(15);

    record Placement(List<TaskDetails.Part> parts, String jobId, String status, Instant readAt) {}

    private static final Placement UNREAD = new Placement(List.of(), "", "", Instant.EPOCH);

    private final RestApi api;
    private final TaskDetails details;
    private final Map<String, Placement> known = new ConcurrentHashMap<>();

    public Placements(RestApi api, TaskDetails details) {
        this.api = api;
        this.details = details;
    }

    public void read(TaskList taskList) throws SourceException {
        known.keySet().removeIf(id -> taskList.task(id).isEmpty());
        Instant began = api.now();
        for (ListedTask task : due(taskList.tasks())) {
            if (api.passed(TIME_A_ROUND, began)) {
                return;
            }
            known.put(task.id(), fetch(task));
        }
    }

    /** Makes those due that can still change, and keeps the order in which they take turns. */
    public void expire() {
        known.replaceAll((id, old) -> new Placement(
                old.parts(), old.jobId(), old.status(), old.readAt().minus(AGAIN_AFTER)));
    }

    Placement of(String taskId) {
        return known.getOrDefault(taskId, UNREAD);
    }

    private List<ListedTask> due(Collection<ListedTask> tasks) {
        Map<Boolean, List<ListedTask>> byEnd = tasks.stream()
                .filter(this::isDue)
                .sorted(Comparator.comparing(task -> of(task.id()).readAt()))
                .collect(Collectors.partitioningBy(task -> task.state().finished()));
        return Stream.concat(
                        byEnd.getOrDefault(false, List.of()).stream().limit(UNFINISHED_A_ROUND),
                        byEnd.getOrDefault(true, List.of()).stream().limit(FINISHED_A_ROUND))
                .toList();
    }

    /** A task with several sub-tasks is read again now and then, since one may change while the task's status does not. */
    private boolean isDue(ListedTask task) {
        Placement placement = known.get(task.id());
        if (placement == null || !placement.status().equals(task.status())) {
            return true;
        }
        boolean open = placement.parts().size() != 1
                || (task.kind() == TaskKind.HPC && placement.jobId().isEmpty());
        return open && !task.state().finished() && api.passed(AGAIN_AFTER, placement.readAt());
    }

    private Placement fetch(ListedTask task) throws SourceException {
        List<TaskDetails.Part> parts;
        try {
            parts = details.parts(task.id(), task.name());
        } catch (Refused thisOneOnly) {
            parts = of(task.id()).parts();
        }
        return new Placement(parts, parts.size() == 1 ? jobId(task) : "", task.status(), api.now());
    }

    private String jobId(ListedTask task) throws SourceException {
        String before = of(task.id()).jobId();
        boolean scheduled = task.kind() == TaskKind.HPC
                && !task.status().equalsIgnoreCase("Saved")
                && !(task.state().finished() && api.passed(LISTED_AFTER_END, task.ended()));
        if (!before.isEmpty() || !scheduled) {
            return before;
        }
        try {
            return details.jobId(task.id());
        } catch (SourceException e) {
            if (e.state() == SourceState.UNREACHABLE) {
                throw e;
            }
            return "";
        }
    }
}
