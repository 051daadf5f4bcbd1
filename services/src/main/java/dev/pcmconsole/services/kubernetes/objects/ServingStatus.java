package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.kubernetes.objects.Progress.Phase;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads the status of each kind of workload that makes a serving job. */
final class ServingStatus {
    private ServingStatus() {}

    static Progress deployment(JsonNode object) {
        JsonNode failure = Attributes.condition(object, "ReplicaFailure");
        JsonNode progress = Attributes.condition(object, "Progressing");
        String trouble = Attributes.is(failure, "True")
                ? Attributes.words(failure)
                : Attributes.is(progress, "False") ? Attributes.words(progress) : null;
        return replicas(object, "availableReplicas", trouble);
    }

    static Progress readyReplicas(JsonNode object) {
        return replicas(object, "readyReplicas", null);
    }

    /** Its Deployments have its counts. */
    static Progress kserve(JsonNode object) {
        if (Attributes.is(Attributes.condition(object, "Stopped"), "True")
                || object.at("/metadata/annotations")
                        .path("serving.kserve.io/stop")
                        .asText()
                        .equalsIgnoreCase("true")) {
            return Progress.of(Phase.SUSPENDED, "Stopped", null);
        }
        return byReadiness(object, Attributes.reasonAndWords(object.at("/status/modelStatus/lastFailureInfo")));
    }

    /** Its instances are its cluster's head and workers. None serves unless the service is ready. */
    static Progress rayService(JsonNode object) {
        Progress own = byReadiness(object, null);
        long desired = PodSet.ray("/spec/rayClusterConfig").apply(object).stream()
                .mapToLong(PodSet::count)
                .sum();
        JsonNode cluster = object.at("/status/activeServiceStatus/rayClusterStatus");
        // Ray's autoscaler changes the cluster's count, and leaves the service's spec as it is.
        long wanted = 1 + cluster.path("desiredWorkerReplicas").asLong(desired - 1);
        boolean serves = own.phase() == Phase.RUNNING
                || object.at("/status/serviceStatus").asText().equals("Running");
        return TaskStatus.suspended(object)
                .orElse(own.instances(
                        wanted, serves ? 1 + cluster.path("readyWorkerReplicas").asLong() : 0));
    }

    private static Progress byReadiness(JsonNode object, @Nullable String failure) {
        JsonNode ready = Attributes.condition(object, "Ready");
        return Attributes.is(ready, "True")
                ? Progress.of(Phase.RUNNING, null, null)
                : Progress.of(Phase.WAITING, null, failure == null ? Attributes.words(ready) : failure)
                        .between(null, falseSince(ready));
    }

    private static Progress replicas(JsonNode object, String ready, @Nullable String trouble) {
        return Progress.of(Phase.UNSTATED, null, trouble)
                .between(null, falseSince(Attributes.condition(object, "Available")))
                .instances(
                        object.at("/spec/replicas").asLong(1),
                        object.path("status").path(ready).asLong());
    }

    private static @Nullable Instant falseSince(JsonNode condition) {
        return Attributes.is(condition, "False") ? Attributes.time(condition.path("lastTransitionTime")) : null;
    }
}
