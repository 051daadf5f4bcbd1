package dev.pcmconsole.services.kubernetes.rows;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.task.PodReport;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskSpecBuilder;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.objects.Amounts;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import dev.pcmconsole.services.kubernetes.objects.Progress;
import dev.pcmconsole.services.kubernetes.objects.Progress.Phase;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the task of one top owner. */
final class TaskRow {
    private final JobObjects objects;
    private final List<PodRecord> pods;
    private final TaskStanding standing;
    private final Progress progress;
    private final TaskState state;

    TaskRow(JobObjects objects) {
        this.objects = objects;
        pods = objects.pods();
        standing = new TaskStanding(objects);
        progress = standing.progress;
        state = standing.state;
    }

    Task build(String source, String id) {
        Ref ref = objects.top().ref();
        Workload head = objects.head();
        Holding holding = objects.holding();
        List<String> hosts = pods.stream()
                .filter(pod -> state.finished() || !pod.hasEnded())
                .map(PodRecord::node)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        Instant started = state == TaskState.PENDING || state == TaskState.SUSPENDED ? null : started();
        Instant ended = state.finished() ? ended() : null;
        String reason = standing.reason();
        // A TrainJob may leave the number of its pods to its runtime.
        boolean sized = ref.kind() != ApiKind.TRAIN_JOB || !objects.total().equals(Amounts.NONE);
        Double wanted = sized ? holding.wanted() : null;
        return Task.of(source + "/" + id, id, ref.name(), TaskKind.AI)
                .participant(ParticipantRef.direct(source))
                .tenant(ref.namespace())
                .user(head == null ? null : head.user())
                .queue(objects.queueing().queue())
                .state(state)
                .rawState(state == TaskState.PENDING && progress.phase() == Phase.SUSPENDED ? null : progress.word())
                .reason(reason)
                .blockedBy(state == TaskState.PENDING ? standing.blocker(reason) : null)
                .priority(state == TaskState.PENDING ? objects.queueing().priority() : null)
                .submitted(submitted())
                .started(started)
                .elapsedFrom(state.finished() ? null : started)
                .ended(ended)
                .elapsedSeconds(
                        started == null || ended == null
                                ? null
                                : Math.max(0, Duration.between(started, ended).toSeconds()))
                .nodes(hosts.isEmpty() ? null : (long) hosts.size())
                .hosts(hosts)
                .cpus(positive(objects.total().cpus()))
                .memoryBytes(positive(objects.total().memoryBytes()))
                .gpus(wanted == null ? null : wanted.longValue())
                .gpusHeld(holding.whole())
                .podReport(new PodReport(objects.instances(), objects.warnings(), holding.sum(), holding.slices()))
                .sharesGpu(holding.shares())
                .gpuModel(head == null ? null : head.gpuModel())
                .pods(pods.stream()
                        .sorted(Comparator.comparing(PodRecord::hasEnded)
                                .thenComparing(pod -> !pod.chief())
                                .thenComparing(PodRecord::name, Names::compare))
                        .map(PodRecord::id)
                        .toList())
                .spec(TaskSpecBuilder.builder()
                        .image(
                                head == null || head.containers().isEmpty()
                                        ? null
                                        : head.containers().get(0).image())
                        .namespace(ref.namespace())
                        .workload((objects.top().apiVersion() + " "
                                        + objects.top().title())
                                .intern())
                        .build())
                .origins(List.of(new Origin(source, ref.text(), objects.carried())))
                .build();
    }

    /** A CronJob or a Notebook may be months old, so it has waited only since its present pods were made. */
    private @Nullable Instant submitted() {
        ApiKind kind = objects.top().ref().kind();
        return state == TaskState.PENDING && (kind == ApiKind.CRON_JOB || kind == ApiKind.NOTEBOOK)
                ? pods.stream()
                        .filter(PodRecord::live)
                        .map(PodRecord::created)
                        .filter(Objects::nonNull)
                        .min(Comparator.naturalOrder())
                        .orElse(null)
                : objects.created();
    }

    private @Nullable Instant started() {
        return progress.started() != null
                ? progress.started()
                : pods.stream()
                        // A CronJob's ended pods are those of earlier runs.
                        .filter(pod -> !pod.hasEnded() || objects.top().ref().kind() != ApiKind.CRON_JOB)
                        .map(PodRecord::started)
                        .filter(Objects::nonNull)
                        .min(Comparator.naturalOrder())
                        .orElse(null);
    }

    private @Nullable Instant ended() {
        return progress.ended() != null
                ? progress.ended()
                : standing.lastEnded().map(PodRecord::ended).orElse(null);
    }

    /** A pod with no limit may use any amount, which is not zero. */
    private static @Nullable Long positive(double amount) {
        return amount > 0 ? (long) Math.ceil(amount) : null;
    }
}
