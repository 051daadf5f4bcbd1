package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.serving.Part;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the Kubernetes workload that a coordinator's cloud task is. Actions then reach that workload, so participant,
 * namespace, kind, name and time must all agree, and for one task and one workload only.
 */
final class WorkloadMatch {
    /** Other operators use these names too, and a serving job of such a kind is always Kubernetes' own. */
    private static final Set<String> OF_APPS = Set.of("Deployment", "StatefulSet");

    private record Name(String participant, String namespace, String kind, String name) {}

    private WorkloadMatch() {}

    /** A task joins the cluster's own task for the workload. For a serving job it stays, and gains that job's origin. */
    static List<Task> join(List<Task> tasks, List<ServingJob> serving) {
        Map<Name, List<Task>> claims = new HashMap<>();
        for (Task task : tasks) {
            Name name = task.kind() == TaskKind.CLOUD ? nameOf(task) : null;
            if (name != null) {
                claims.computeIfAbsent(name, unseen -> new ArrayList<>(1)).add(task);
            }
        }
        if (claims.isEmpty()) {
            return tasks;
        }
        IdentityHashMap<Task, List<Row>> workloads = new IdentityHashMap<>();
        for (Task own : tasks) {
            if (own.spec().namespace() != null && own.kind() != TaskKind.CLOUD && !own.gone()) {
                claim(
                        own,
                        claims.getOrDefault(nameOf(own), List.of()).stream().filter(task -> fits(task, own)),
                        workloads);
            }
        }
        for (ServingJob job : serving) {
            claim(job, claims.getOrDefault(nameOf(job), List.of()).stream().filter(task -> fits(task, job)), workloads);
        }
        return workloads.isEmpty() ? tasks : joined(tasks, workloads);
    }

    private static void claim(Row workload, Stream<Task> fitting, IdentityHashMap<Task, List<Row>> workloads) {
        List<Task> all = fitting.toList();
        if (all.size() == 1) {
            workloads.computeIfAbsent(all.get(0), unseen -> new ArrayList<>(1)).add(workload);
        }
    }

    private static List<Task> joined(List<Task> tasks, IdentityHashMap<Task, List<Row>> workloads) {
        IdentityHashMap<Task, List<Task>> replaced = new IdentityHashMap<>();
        workloads.forEach((task, rows) -> {
            if (rows.size() == 1 && rows.get(0) instanceof Task own) {
                replaced.put(own, List.of(TaskMerge.join(own, task)));
                replaced.put(task, List.of());
            } else if (rows.size() == 1) {
                replaced.put(
                        task,
                        List.of(TaskBuilder.builder(task)
                                .origins(RowJoin.origins(task, rows.get(0)))
                                .build()));
            }
        });
        List<Task> joined = new ArrayList<>(tasks.size());
        for (Task task : tasks) {
            List<Task> instead = task.spec().namespace() == null ? null : replaced.get(task);
            if (instead == null) {
                joined.add(task);
            } else {
                joined.addAll(instead);
            }
        }
        return joined;
    }

    /** A name is used again, so a task that has ended is never a workload that still runs. */
    private static boolean fits(Task task, Task own) {
        Instant started = task.started();
        return groupOf(task).equals(groupOf(own))
                && existedAtStartOf(task, own.submitted())
                && (!task.state().finished()
                        || (own.state().finished()
                                && started != null
                                && !TaskMerge.clearlyBefore(own.ended(), started)));
    }

    private static boolean fits(Task task, ServingJob job) {
        return (!OF_APPS.contains(task.spec().workloadKind()) || groupOf(task).equals("apps"))
                && existedAtStartOf(task, job.created())
                && !task.state().finished();
    }

    private static boolean existedAtStartOf(Task task, @Nullable Instant created) {
        return created != null && task.started() != null && !TaskMerge.clearlyBefore(task.started(), created);
    }

    private static String groupOf(Task task) {
        String workload = String.valueOf(task.spec().workload());
        return workload.substring(0, Math.max(0, workload.indexOf('/')));
    }

    private static @Nullable Name nameOf(Task task) {
        return name(task.participant(), task.spec().namespace(), task.spec().workloadKind(), task.name());
    }

    /** One of arena's jobs is named by its labels, and its object otherwise. */
    private static @Nullable Name nameOf(ServingJob job) {
        String object = job.parts().stream()
                .filter(part -> part.kind().equals(job.workload()))
                .map(Part::name)
                .findFirst()
                .orElse(job.name());
        return name(job.participant(), job.namespace(), job.workload(), object);
    }

    private static @Nullable Name name(
            @Nullable ParticipantRef place, @Nullable String namespace, @Nullable String kind, String name) {
        return place == null || namespace == null || kind == null ? null : new Name(place.key(), namespace, kind, name);
    }
}
