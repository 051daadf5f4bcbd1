package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import dev.pcmconsole.services.kubernetes.objects.Progress;
import dev.pcmconsole.services.kubernetes.objects.Progress.Phase;
import dev.pcmconsole.services.kubernetes.objects.QueueEntry;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import dev.pcmconsole.services.kubernetes.objects.WorkloadKind;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides a task's state from its own status, its queue and its pods, and finds the reason for it. */
final class TaskStanding {
    private static final Pattern NAMESPACE_QUOTA =
            Pattern.compile("exceeded quota: ([^,\\s]+), requested: (\\S+)(?:.* limited: (\\S+))?");
    private static final Pattern COUNT = Pattern.compile("([^,=]+)=(\\d{1,9})(?:,|$)");

    final Progress progress;
    final TaskState state;
    private final JobObjects objects;
    private final List<PodRecord> pods;

    TaskStanding(JobObjects objects) {
        this.objects = objects;
        pods = objects.pods();
        // Of an owner's several runs, one that has not ended speaks for it, and else the latest.
        progress = objects.heads().stream()
                .min(Comparator.comparing((Workload head) -> head.progress().over())
                        .thenComparing(Workload::created, Comparator.nullsLast(Comparator.reverseOrder())))
                .filter(head -> !head.progress().over()
                        || head.ref().equals(objects.top().ref())
                        || !hasOwnLivePod())
                .map(Workload::progress)
                .orElse(Progress.UNSTATED);
        state = decide();
    }

    /** A pipeline goes on with pods of its own after a Job that it made has ended. */
    private boolean hasOwnLivePod() {
        return pods.stream().anyMatch(pod -> pod.live() && objects.top().equals(pod.owner()));
    }

    /** The first that applies: it has ended, its queue holds it back, it is suspended, and then what its pods do. */
    private TaskState decide() {
        Queueing queueing = objects.queueing();
        boolean hasEnded =
                progress.over() || (objects.heads().isEmpty() && pods.stream().allMatch(PodRecord::hasEnded));
        // A CronJob goes on while one of its runs is set aside.
        if (!hasEnded
                && queueing.stage() == QueueEntry.Stage.INACTIVE
                && objects.top().ref().kind() != ApiKind.CRON_JOB) {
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
        // The StatefulSet of a stopped Notebook, say, where the Notebook cannot be read.
        if (!objects.heads().isEmpty() && objects.heads().stream().allMatch(TaskStanding::scaledToZero)) {
            return TaskState.SUSPENDED;
        }
        boolean runs =
                pods.stream().anyMatch(pod -> pod.occupiesNode() && !pod.phase().equals("Pending"));
        return partlyRuns() || (runs && !any("Pending")) ? TaskState.RUNNING : TaskState.PENDING;
    }

    private static boolean scaledToZero(Workload head) {
        return requireNonNull(WorkloadKind.of(head.ref().kind())).serving() != null
                && head.progress().desired() == 0;
    }

    private boolean any(String phase) {
        return pods.stream().anyMatch(pod -> !pod.deleting() && pod.phase().equals(phase));
    }

    /** A pod that its node turned away never ran, so it speaks for its owner only if no other does. */
    Optional<PodRecord> lastEnded() {
        return pods.stream()
                .filter(PodRecord::hasEnded)
                .max(Comparator.comparing(
                                (PodRecord pod) -> !pod.status().text().equals("UnexpectedAdmissionError"))
                        .thenComparing(PodRecord::created, Comparator.nullsFirst(Comparator.naturalOrder())));
    }

    @Nullable
    String reason() {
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

    @Nullable
    Blocker blocker(@Nullable String reason) {
        Blocker queued = objects.queueing().blocker();
        if (queued != null && (queued.permanent() || objects.fitsNoNode() == null)) {
            return queued;
        }
        if (objects.fitsNoNode() != null) {
            return objects.fitsNoNode();
        }
        Matcher quota = NAMESPACE_QUOTA.matcher(requireNonNullElse(reason, ""));
        if (!quota.find()) {
            return null;
        }
        String limits = "," + quota.group(3) + ",";
        boolean tooLarge = COUNT.matcher(quota.group(2)).results().anyMatch(asked -> {
            Matcher limit = Pattern.compile("," + Pattern.quote(asked.group(1)) + "=(\\d{1,9}),")
                    .matcher(limits);
            return limit.find() && Long.parseLong(asked.group(2)) > Long.parseLong(limit.group(1));
        });
        return new Blocker(
                Message.of(
                        tooLarge ? "kubernetes.wait.overNamespaceQuota" : "kubernetes.wait.namespaceQuota",
                        quota.group(1)),
                null,
                tooLarge);
    }
}
