package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.task.Blocker;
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
import dev.pcmconsole.services.kubernetes.objects.QueueEntry;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes the task of one top owner. */
final class TaskRow {
    private static final Pattern NAMESPACE_QUOTA = Pattern.compile("exceeded quota: ([^,\\s]+)");

    private final JobObjects objects;
    private final List<PodRecord> pods;
    private final Progress progress;
    private final TaskState state;

    TaskRow(JobObjects objects) {
        this.objects = objects;
        pods = objects.pods();
        // Of an owner's several runs, one that has not ended speaks for it, and else the latest.
        progress = objects.heads().stream()
                .min(Comparator.comparing((Workload head) -> head.progress().over())
                        .thenComparing(Workload::created, Comparator.nullsLast(Comparator.reverseOrder())))
                .map(Workload::progress)
                .filter(found -> !found.over()
                        || objects.heads().size() == 1
                        || pods.stream().noneMatch(PodRecord::live))
                .orElse(Progress.UNSTATED);
        state = state();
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
        String reason = reason();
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
                .blockedBy(state == TaskState.PENDING ? blocker(reason) : null)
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

    /** The first that applies: it has ended, its queue holds it back, it is suspended, and then what its pods do. */
    private TaskState state() {
        Queueing queueing = objects.queueing();
        boolean hasEnded =
                progress.over() || (objects.heads().isEmpty() && pods.stream().allMatch(PodRecord::hasEnded));
        if (!hasEnded && queueing.stage() == QueueEntry.Stage.INACTIVE) {
            return TaskState.SUSPENDED;
        }
        if (!hasEnded && queueing.holdsBack() && !partlyRuns()) {
            return TaskState.PENDING;
        }
        return switch (progress.phase()) {
            case SUCCEEDED -> TaskState.SUCCEEDED;
            case FAILED -> TaskState.FAILED;
            case CANCELLED -> TaskState.CANCELLED;
            case SUSPENDED -> TaskState.SUSPENDED;
            case RUNNING -> TaskState.RUNNING;
            case STARTED -> any("Pending") ? TaskState.PENDING : TaskState.RUNNING;
            case IDLE, UNSTATED -> byPods(hasEnded);
            case WAITING -> launched() ? byPods(false) : TaskState.PENDING;
        };
    }

    /** Without a workload that says otherwise, the pods of one owner need not wait for each other. */
    private boolean partlyRuns() {
        return objects.heads().size() != 1 && any("Running");
    }

    /** An MPIJob of v1alpha1 says nothing at all while its launcher runs. */
    private boolean launched() {
        return objects.top().ref().kind() == ApiKind.MPI_JOB
                && progress.word() == null
                && pods.stream().anyMatch(PodRecord::chief);
    }

    private TaskState byPods(boolean hasEnded) {
        if (hasEnded) {
            return lastEnded().filter(pod -> pod.phase().equals("Failed")).isPresent()
                    ? TaskState.FAILED
                    : TaskState.SUCCEEDED;
        }
        boolean runs =
                pods.stream().anyMatch(pod -> pod.occupiesNode() && !pod.phase().equals("Pending"));
        return partlyRuns() || (runs && !any("Pending")) ? TaskState.RUNNING : TaskState.PENDING;
    }

    private boolean any(String phase) {
        return pods.stream().anyMatch(pod -> !pod.deleting() && pod.phase().equals(phase));
    }

    /** A pod that its node turned away never ran, so it speaks for its owner only if no other does. */
    private Optional<PodRecord> lastEnded() {
        return pods.stream()
                .filter(PodRecord::hasEnded)
                .max(Comparator.comparing(
                                (PodRecord pod) -> !pod.status().text().equals("UnexpectedAdmissionError"))
                        .thenComparing(PodRecord::created, Comparator.nullsFirst(Comparator.naturalOrder())));
    }

    private @Nullable String reason() {
        String own = progress.reason();
        String queued = objects.queueing().reason();
        return switch (state) {
            case FAILED -> {
                String cause = lastEnded()
                        .filter(pod -> pod.phase().equals("Failed"))
                        .map(pod -> pod.status().text())
                        .orElse(null);
                yield own == null
                        ? cause
                        : cause == null || cause.matches("Error|Failed") ? own : own + " (" + cause + ")";
            }
            case PENDING ->
                queued != null
                        ? queued
                        : progress.phase() == Phase.IDLE
                                ? own
                                : liveTrouble()
                                        .or(() -> Optional.ofNullable(own))
                                        .or(objects::failedCreate)
                                        .orElse(null);
            case RUNNING -> liveTrouble().orElse(null);
            case SUSPENDED -> objects.queueing().stage() == QueueEntry.Stage.INACTIVE ? queued : own;
            case SUCCEEDED, CANCELLED, UNKNOWN -> own;
        };
    }

    private Optional<String> liveTrouble() {
        return objects.podTrouble(PodRecord::live);
    }

    private @Nullable Blocker blocker(@Nullable String reason) {
        Blocker queued = objects.queueing().blocker();
        if (queued != null && (queued.permanent() || objects.fitsNoNode() == null)) {
            return queued;
        }
        if (objects.fitsNoNode() != null) {
            return objects.fitsNoNode();
        }
        Matcher quota = NAMESPACE_QUOTA.matcher(requireNonNullElse(reason, ""));
        return quota.find()
                ? new Blocker(Message.of("kubernetes.wait.namespaceQuota", quota.group(1)), null, false)
                : null;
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
                        .filter(pod -> state.finished() || !pod.hasEnded())
                        .map(PodRecord::started)
                        .filter(Objects::nonNull)
                        .min(Comparator.naturalOrder())
                        .orElse(null);
    }

    private @Nullable Instant ended() {
        return progress.ended() != null
                ? progress.ended()
                : lastEnded().map(PodRecord::ended).orElse(null);
    }

    /** A pod with no limit may use any amount, which is not zero. */
    private static @Nullable Long positive(double amount) {
        return amount > 0 ? (long) Math.ceil(amount) : null;
    }
}
