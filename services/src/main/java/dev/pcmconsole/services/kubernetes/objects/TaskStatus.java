package dev.pcmconsole.services.kubernetes.objects;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.kubernetes.objects.Progress.Phase;
import java.time.Instant;
import java.util.Optional;

/** Reads the status of each kind of workload that makes a task. */
final class TaskStatus {
    private TaskStatus() {}

    /** A Job, a JobSet or a TrainJob. A Job's {@code active} counts pending pods too, so only {@code ready} is used. */
    static Progress job(JsonNode job) {
        JsonNode status = job.path("status");
        JsonNode end = Attributes.firstTrue(job, "Failed", "FailureTarget", "Complete", "Completed");
        String word = Attributes.shared(end.path("type"));
        Instant started = Attributes.time(status.path("startTime"));
        if (word != null) {
            boolean failed = word.startsWith("Fail");
            return Progress.of(
                            failed ? Phase.FAILED : Phase.SUCCEEDED,
                            word,
                            failed ? Attributes.reasonAndWords(end) : null)
                    .between(
                            started,
                            Attributes.time(
                                    status.has("completionTime")
                                            ? status.path("completionTime")
                                            : end.path("lastTransitionTime")));
        }
        return suspended(job)
                .orElse(Progress.of(status.path("ready").asInt() > 0 ? Phase.STARTED : Phase.UNSTATED, null, null));
    }

    static Progress cronJob(JsonNode job) {
        return suspended(job)
                .orElse(
                        job.at("/status/active").isEmpty()
                                ? Progress.of(Phase.IDLE, "Idle", Attributes.excerpt(job.at("/spec/schedule")))
                                : Progress.UNSTATED);
    }

    /** Its {@code status.state} stays {@code ready} whatever happens later, so it is not read. */
    static Progress rayCluster(JsonNode cluster) {
        JsonNode status = cluster.path("status");
        boolean lacks = status.path("readyWorkerReplicas").asLong()
                < status.path("desiredWorkerReplicas").asLong();
        return suspended(cluster)
                .orElse(
                        Attributes.is(Attributes.condition(cluster, "HeadPodReady"), "True")
                                ? Progress.of(Phase.RUNNING, lacks ? "Degraded" : "Ready", null)
                                : Progress.UNSTATED);
    }

    static Progress rayJob(JsonNode job) {
        JsonNode status = job.path("status");
        String word = Attributes.shared(status.path("jobDeploymentStatus"));
        String outcome = status.path("jobStatus").asText();
        Phase phase = switch (requireNonNullElse(word, "")) {
            case "Failed", "ValidationFailed" -> Phase.FAILED;
            case "Complete" ->
                outcome.equals("FAILED") ? Phase.FAILED : outcome.equals("STOPPED") ? Phase.CANCELLED : Phase.SUCCEEDED;
            case "Suspending", "Suspended" -> Phase.SUSPENDED;
            case "Running" -> outcome.equals("PENDING") || outcome.isEmpty() ? Phase.WAITING : Phase.RUNNING;
            default -> Phase.WAITING;
        };
        // The operator writes its word only some time after the field is set.
        return suspended(job)
                .filter(field -> phase == Phase.WAITING || phase == Phase.RUNNING)
                .orElse(Progress.of(phase, word, phase == Phase.FAILED ? Attributes.reasonAndWords(status) : null)
                        .between(Attributes.time(status.path("startTime")), Attributes.time(status.path("endTime"))));
    }

    static Progress volcano(JsonNode job) {
        JsonNode state = job.at("/status/state");
        String word = Attributes.shared(state.path("phase"));
        Instant changed = Attributes.time(state.path("lastTransitionTime"));
        Phase phase = switch (requireNonNullElse(word, "")) {
            case "Completing", "Completed" -> Phase.SUCCEEDED;
            case "Failed" -> Phase.FAILED;
            case "Terminating", "Terminated" -> Phase.CANCELLED;
            case "Aborting", "Aborted" -> Phase.SUSPENDED;
            case "Running" -> Phase.RUNNING;
            default -> Phase.WAITING;
        };
        return Progress.of(phase, word, Attributes.reasonAndWords(state)).between(null, changed);
    }

    static Progress notebook(JsonNode notebook) {
        if (notebook.at("/metadata/annotations").has("kubeflow-resource-stopped")) {
            return Progress.of(Phase.SUSPENDED, "Stopped", null);
        }
        return Progress.of(
                notebook.at("/status/readyReplicas").asInt() > 0 ? Phase.STARTED : Phase.UNSTATED, null, null);
    }

    static Progress kubeflow(JsonNode job) {
        JsonNode status = job.path("status");
        JsonNode condition = Attributes.firstTrue(job, "Succeeded", "Failed", "Running", "Suspended", "Queuing");
        // An MPIJob of v1alpha1 has no conditions. It says Active, or nothing at all while its launcher runs.
        String word =
                Attributes.shared(condition.isMissingNode() ? status.path("launcherStatus") : condition.path("type"));
        boolean suspends = job.at("/spec/runPolicy/suspend").asBoolean();
        Phase phase = switch (requireNonNullElse(word, "")) {
            case "Succeeded" -> Phase.SUCCEEDED;
            case "Failed" -> Phase.FAILED;
            case "Suspended" -> Phase.SUSPENDED;
            case "Running", "Active" -> suspends ? Phase.SUSPENDED : Phase.STARTED;
            default -> suspends ? Phase.SUSPENDED : Phase.WAITING;
        };
        return Progress.of(
                        phase,
                        word,
                        phase == Phase.FAILED || "Queuing".equals(word) ? Attributes.words(condition) : null)
                .between(Attributes.time(status.path("startTime")), Attributes.time(status.path("completionTime")));
    }

    static Optional<Progress> suspended(JsonNode object) {
        return object.at("/spec/suspend").asBoolean()
                ? Optional.of(Progress.of(Phase.SUSPENDED, "Suspended", null))
                : Optional.empty();
    }
}
