package dev.pcmconsole.model.merge;

import static dev.pcmconsole.model.merge.RowJoin.either;
import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.task.SubTask;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskSpec;
import dev.pcmconsole.model.task.TaskSpecBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Merges tasks on participant and job id, and fills in their tenants and running times. Readings come most trusted
 * first.
 */
final class TaskMerge {
    /** Two systems' clocks, and their ideas of when a job starts, differ by less than this. */
    private static final Duration TOLERANCE = Duration.ofMinutes(2);

    private record Job(String participant, String id) {}

    /** A report's tasks as {@link #settle} gave them. */
    private record Settled(Report report, List<Task> tasks) {}

    private Map<String, Settled> lastOfSource = Map.of();

    @SuppressWarnings("ReferenceEquality")
    List<Task> tasks(List<Reading> readings, ParticipantResolver resolver, TenantAliases aliases) {
        List<Reading> withTasks = readings.stream()
                .filter(reading -> !reading.rows(Report::tasks).isEmpty())
                .toList();
        Set<String> contested = placesWithSeveralSources(withTasks, resolver);
        List<Task> tasks = new ArrayList<>();
        // A job id is reused, so it may have a gone job and a new one at once.
        Map<Job, List<Integer>> direct = new HashMap<>();
        Map<String, Settled> settled = new HashMap<>();
        for (Reading reading : withTasks) {
            ParticipantRef resolved = resolver.schedulersParticipant(reading);
            Report report = requireNonNull(reading.report());
            Settled last = lastOfSource.get(reading.name());
            List<Task> own = new ArrayList<>(report.tasks().size());
            settled.put(reading.name(), new Settled(report, own));
            for (Task reported : report.tasks()) {
                Task task = settle(
                        reported,
                        last != null && last.report == report ? last.tasks.get(own.size()) : null,
                        resolver.place(reading, reported.participant()),
                        report.time(),
                        resolver,
                        aliases);
                own.add(task);
                Job job = jobOf(task, contested);
                int twin = job == null ? -1 : twinOf(task, direct.getOrDefault(job, List.of()), tasks);
                if (twin >= 0) {
                    tasks.set(twin, join(tasks.get(twin), task));
                    continue;
                }
                if (job != null && (resolved != null || resolver.isPair(task.participant()))) {
                    direct.computeIfAbsent(job, unseen -> new ArrayList<>(1)).add(tasks.size());
                }
                tasks.add(task);
            }
        }
        lastOfSource = settled;
        return tasks;
    }

    /** Only where two sources report tasks can one job come twice, so the others need no index. */
    private static Set<String> placesWithSeveralSources(List<Reading> readings, ParticipantResolver resolver) {
        Set<String> seen = new HashSet<>();
        Set<String> again = new HashSet<>();
        for (Reading reading : readings) {
            Set<@Nullable ParticipantRef> own = new HashSet<>();
            reading.rows(Report::tasks).forEach(task -> own.add(task.participant()));
            own.stream()
                    .map(reported -> resolver.place(reading, reported))
                    .filter(Objects::nonNull)
                    .map(ParticipantRef::key)
                    .distinct()
                    .filter(place -> !seen.add(place))
                    .forEach(again::add);
        }
        return again;
    }

    /**
     * The running time is counted up to {@code read}, the time of the report, so it stops when the source does.
     *
     * @param last what the last merge made of the task, if that had the same report
     */
    private static Task settle(
            Task task,
            @Nullable Task last,
            @Nullable ParticipantRef place,
            Instant read,
            ParticipantResolver resolver,
            TenantAliases aliases) {
        String tenant = either(aliases.of(task, task.tenant()), resolver.tenantOf(place));
        List<SubTask> parts = task.parts().isEmpty()
                ? task.parts()
                : task.parts().stream()
                        .map(part -> new SubTask(
                                resolver.partnerOr(part.participant()), part.state(), part.rawState(), part.remark()))
                        .toList();
        Task ready = last == null && task.elapsedFrom() == null ? task : last;
        if (ready != null
                && Objects.equals(tenant, ready.tenant())
                && Objects.equals(place, ready.participant())
                && parts.equals(ready.parts())) {
            return ready;
        }
        return TaskBuilder.builder(task)
                .participant(place)
                .parts(parts)
                .tenant(tenant)
                .tenantInferred(task.tenantInferred() || (task.tenant() == null && tenant != null))
                .elapsedSeconds(task.origins().get(0).carriedOver() ? task.elapsedSeconds() : task.elapsedAt(read))
                .build();
    }

    private static @Nullable Job jobOf(Task task, Set<String> places) {
        ParticipantRef place = task.participant();
        String id = task.jobId();
        return place == null || id == null || !places.contains(place.key()) ? null : new Job(place.key(), id);
    }

    private static int twinOf(Task task, List<Integer> candidates, List<Task> tasks) {
        String source = task.origins().get(0).source();
        for (int index : candidates) {
            Task known = tasks.get(index);
            if (known.origins().stream().noneMatch(origin -> origin.source().equals(source))
                    && timesAgree(known, task)) {
                return index;
            }
        }
        return -1;
    }

    static boolean timesAgree(Task direct, Task other) {
        Instant started = other.started();
        Instant directStart = direct.started();
        if (started != null && directStart != null) {
            return Duration.between(started, directStart).abs().compareTo(TOLERANCE) <= 0;
        }
        return !clearlyBefore(started, direct.submitted()) && !clearlyBefore(direct.ended(), other.submitted());
    }

    static boolean clearlyBefore(@Nullable Instant first, @Nullable Instant second) {
        return first != null && second != null && first.plus(TOLERANCE).isBefore(second);
    }

    /** State, times and outcome stay the direct source's even where it has none: an empty one there means "not yet". */
    static Task join(Task direct, Task other) {
        TaskSpec first = direct.spec();
        TaskSpec second = other.spec();
        return TaskBuilder.builder(direct)
                .coordinatorId(either(direct.coordinatorId(), other.coordinatorId()))
                .parts(direct.parts().isEmpty() ? other.parts() : direct.parts())
                .submitted(either(direct.submitted(), other.submitted()))
                .user(either(direct.user(), other.user()))
                .queue(either(direct.queue(), other.queue()))
                .qos(either(direct.qos(), other.qos()))
                .reservation(either(direct.reservation(), other.reservation()))
                .wallSeconds(either(direct.wallSeconds(), other.wallSeconds()))
                .nodes(either(direct.nodes(), other.nodes()))
                .cpus(either(direct.cpus(), other.cpus()))
                .gpus(either(direct.gpus(), other.gpus()))
                .gpuModel(either(direct.gpuModel(), other.gpuModel()))
                .memoryBytes(either(direct.memoryBytes(), other.memoryBytes()))
                .spec(TaskSpecBuilder.builder(first)
                        .workDir(either(first.workDir(), second.workDir()))
                        .command(either(first.command(), second.command()))
                        .stdout(either(first.stdout(), second.stdout()))
                        .stderr(either(first.stderr(), second.stderr()))
                        .application(either(first.application(), second.application()))
                        .build())
                .origins(RowJoin.origins(direct, other))
                .build();
    }
}
