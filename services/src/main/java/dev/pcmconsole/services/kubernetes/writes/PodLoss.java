package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.OwnerChain;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What it costs a workload to lose some of its pods. */
final class PodLoss {
    private static final int USUAL_BACKOFF_LIMIT = 6;
    private static final Pattern GANG =
            Pattern.compile("JobSet|TrainJob|TFJob|PyTorchJob|MPIJob|LeaderWorkerSet|Ray.*");

    private PodLoss() {}

    /** The volumes whose data goes with the pod. One in memory is only shared memory, which most GPU pods mount. */
    static Optional<Message> localData(List<JsonNode> pods) {
        String volumes = pods.stream()
                .flatMap(pod -> pod.at("/spec/volumes").valueStream())
                .filter(volume -> volume.path("ephemeral").isObject()
                        || (volume.path("emptyDir").isObject()
                                && !volume.at("/emptyDir/medium").asText().equals("Memory")))
                .map(volume -> volume.path("name").asText())
                .distinct()
                .collect(Collectors.joining(", "));
        return volumes.isEmpty() ? Optional.empty() : Optional.of(Message.of("kubeaction.loss.data", volumes));
    }

    /** {@code top} is the reference to the pods' highest controller. */
    static Optional<Message> gang(JsonNode top) {
        return GANG.matcher(top.path("kind").asText()).matches()
                        || top.path("apiVersion").asText().startsWith("batch.volcano.sh/")
                ? Optional.of(Message.of("kubeaction.loss.gang"))
                : Optional.empty();
    }

    /** Whether the pod belongs to a batch Job, which counts a lost pod as a failed one. */
    static boolean inJob(JsonNode pod) {
        JsonNode controller = OwnerChain.referenceOf(pod);
        return controller.path("kind").asText().equals("Job")
                && controller.path("apiVersion").asText().startsWith("batch/");
    }

    /** Whether so many more failures would fail the Job for good. */
    static boolean exhausts(JsonNode job, int failures) {
        if (job.at("/spec/backoffLimitPerIndex").asLong(1) == 0 || failsOnKill(job)) {
            return true;
        }
        return job.has("spec")
                && job.at("/status/failed").asLong() + failures
                        > job.at("/spec/backoffLimit").asLong(USUAL_BACKOFF_LIMIT);
    }

    /** Whether the Job's policy does not count an evicted pod. A deleted one is counted all the same. */
    static boolean ignoresEvictions(JsonNode job) {
        return rules(job)
                .takeWhile(rule -> !failsOnKill(rule.path("action"), rule.path("onExitCodes")))
                .filter(rule -> rule.path("action").asText().equals("Ignore"))
                .flatMap(rule -> rule.path("onPodConditions").valueStream())
                .anyMatch(condition -> condition.path("type").asText().equals("DisruptionTarget"));
    }

    /** A pod's own controller is of a kind that is not known to replace it, as a pipeline's or Spark's. */
    static Optional<Message> unknownController(JsonNode pod) {
        JsonNode controller = OwnerChain.referenceOf(pod);
        ApiKind kind = ApiKind.of(
                controller.path("apiVersion").asText(), controller.path("kind").asText());
        return Optional.of(Message.of(
                        "kubeaction.loss.maybe", controller.path("kind").asText()))
                .filter(any -> !controller.isMissingNode() && (kind == ApiKind.OTHER || kind == ApiKind.POD));
    }

    /** Whether a rule fails the Job for the exit code of a pod that was ended by SIGKILL or SIGTERM. */
    private static boolean failsOnKill(JsonNode job) {
        return rules(job).anyMatch(rule -> failsOnKill(rule.path("action"), rule.path("onExitCodes")));
    }

    private static boolean failsOnKill(JsonNode action, JsonNode codes) {
        Set<Integer> listed =
                codes.path("values").valueStream().map(JsonNode::asInt).collect(Collectors.toSet());
        boolean wantsListed = codes.path("operator").asText().equals("In");
        return action.asText().startsWith("Fail")
                && codes.isObject()
                && Stream.of(137, 143).anyMatch(code -> listed.contains(code) == wantsListed);
    }

    private static Stream<JsonNode> rules(JsonNode job) {
        return job.at("/spec/podFailurePolicy/rules").valueStream();
    }
}
