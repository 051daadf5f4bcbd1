package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Joins the tasks that accounting or the history gives with each other, and with those of a fleet. */
public final class PastTasks {
    /** After these, Slurm may run the job again under the same id. */
    private static final Set<String> MAY_RUN_AGAIN = Set.of("NODE_FAIL", "PREEMPTED");

    private static final Duration REQUEUE_TAKES = Duration.ofMinutes(10);

    private record Job(String participant, String id) {}

    private final List<Task> tasks = new ArrayList<>();
    private final Map<String, Integer> byKey = new HashMap<>();
    private final Map<Job, Integer> byJob = new HashMap<>();

    private PastTasks() {}

    /** The fleet's tasks, then the past ones that it does not list. Of a job that ran again, only the last run stays. */
    public static List<Task> with(List<Task> live, List<Task> past) {
        PastTasks all = new PastTasks();
        live.forEach(all::add);
        for (Task task : past) {
            Integer twin = all.twinOf(task);
            if (twin == null) {
                all.tasks.add(task);
            } else {
                all.tasks.set(twin, better(all.tasks.get(twin), task));
            }
        }
        return withoutEarlierRuns(all.tasks);
    }

    /** Those of a fleet's tasks that belong in a period which is over. */
    public static List<Task> during(Span period, List<Task> live) {
        return live.stream()
                .filter(task -> task.submitted() == null || !task.submitted().isAfter(period.to()))
                .filter(task -> task.ended() == null || !task.ended().isBefore(period.from()))
                .toList();
    }

    /** One row for each job. The first report of it wins, and later ones fill in what it lacks. */
    public static List<Task> distinct(List<Task> past) {
        PastTasks all = new PastTasks();
        for (Task task : past) {
            Integer twin = all.twinOf(task);
            if (twin == null) {
                all.add(task);
            } else {
                all.tasks.set(twin, TaskMerge.join(all.tasks.get(twin), task));
            }
        }
        return all.tasks;
    }

    private void add(Task task) {
        byKey.put(task.key(), tasks.size());
        Optional.ofNullable(jobOf(task)).ifPresent(job -> byJob.put(job, tasks.size()));
        tasks.add(task);
    }

    /** One source gives a job one key, and two sources agree on its id and times. */
    private @Nullable Integer twinOf(Task task) {
        Integer same = byKey.get(task.key());
        Integer namesake = same == null ? byJob.get(jobOf(task)) : null;
        if (namesake == null) {
            return same;
        }
        Task known = tasks.get(namesake);
        return !sourceOf(known).equals(sourceOf(task)) && TaskMerge.timesAgree(known, task) ? namesake : null;
    }

    /** A coordinator lists a job long after its scheduler has forgotten it, and knows less of it. */
    private static Task better(Task live, Task past) {
        boolean secondHand = live.state().finished()
                && live.origins().stream().noneMatch(origin -> origin.source().equals(sourceOf(past)));
        if (past.state().finished() && (live.gone() || secondHand)) {
            return TaskMerge.join(past, live);
        }
        return past.measured() == null
                ? live
                : TaskBuilder.builder(live).measured(past.measured()).build();
    }

    private static List<Task> withoutEarlierRuns(List<Task> tasks) {
        Map<Job, List<Task>> interrupted = new HashMap<>();
        for (Task task : tasks) {
            Job job = task.archived() && task.rawState() != null && MAY_RUN_AGAIN.contains(task.rawState())
                    ? jobOf(task)
                    : null;
            if (job != null) {
                interrupted.computeIfAbsent(job, unseen -> new ArrayList<>()).add(task);
            }
        }
        if (!interrupted.isEmpty()) {
            Set<String> earlier = new HashSet<>();
            for (Task task : tasks) {
                interrupted.getOrDefault(jobOf(task), List.of()).stream()
                        .filter(run -> follows(task, run))
                        .forEach(run -> earlier.add(run.key()));
            }
            tasks.removeIf(task -> earlier.contains(task.key()));
        }
        return tasks;
    }

    /** Whether it is the next run of the same job. A requeue submits the job again as the last run ends. */
    public static boolean follows(Task next, Task run) {
        Instant submitted = next.submitted();
        return next.id().equals(run.id())
                && submitted != null
                && run.submitted() != null
                && run.ended() != null
                && submitted.isAfter(run.submitted())
                && Duration.between(run.ended(), submitted).abs().compareTo(REQUEUE_TAKES) <= 0;
    }

    private static @Nullable Job jobOf(Task task) {
        ParticipantRef place = task.participant();
        String id = task.jobId();
        return place == null || id == null ? null : new Job(place.key(), id);
    }

    private static String sourceOf(Task task) {
        return task.origins().isEmpty() ? "" : task.origins().get(0).source();
    }
}
