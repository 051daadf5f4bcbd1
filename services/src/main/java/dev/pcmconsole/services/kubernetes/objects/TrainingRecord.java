package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a TFJob, a PyTorchJob or an MPIJob.
 *
 * @param condition the word that its status gives, or null before any
 * @param total the limits of all the pods that it asks for
 */
public record TrainingRecord(
        Ref ref,
        String apiVersion,
        @Nullable String user,
        @Nullable String condition,
        @Nullable String reason,
        @Nullable Instant created,
        @Nullable Instant started,
        @Nullable Instant ended,
        Amounts total,
        @Nullable String gpuModel,
        @Nullable String image) {
    private static final Set<String> APPS = Set.of("tfjob", "pytorchjob", "mpijob");
    private static final List<String> ROLE_LABELS = List.of(
            "training.kubeflow.org/replica-type",
            "tf-replica-type",
            "pytorch-replica-type",
            "training.kubeflow.org/job-role",
            "mpi-job-role",
            "mpi_role_type");

    public static TrainingRecord of(ApiKind kind, JsonNode job) {
        JsonNode spec = job.path("spec");
        JsonNode status = job.path("status");
        List<JsonNode> roles = spec.has("template")
                ? List.of(spec)
                : spec.propertyStream()
                        .filter(field -> field.getKey().endsWith("ReplicaSpecs"))
                        .flatMap(field -> field.getValue().valueStream())
                        .toList();
        Amounts total = roles.stream()
                .map(role -> Amounts.limits(role.at("/template/spec"))
                        .times(role.path("replicas").asInt(1)))
                .reduce(Amounts.NONE, Amounts::plus);
        JsonNode condition = Stream.of("Succeeded", "Failed", "Running", "Suspended", "Queuing")
                .map(type -> Attributes.condition(job, type))
                .filter(found -> Attributes.is(found, "True"))
                .findFirst()
                .orElse(MissingNode.getInstance());
        // An MPIJob of v1alpha1 has no conditions.
        String word =
                Attributes.text(condition.isMissingNode() ? status.path("launcherStatus") : condition.path("type"));
        return new TrainingRecord(
                Ref.of(kind, job),
                job.path("apiVersion").asText(kind.usualApiVersion()).intern(),
                Attributes.user(job),
                word,
                "Failed".equals(word) || "Queuing".equals(word) ? Attributes.words(condition) : null,
                Attributes.time(job.at("/metadata/creationTimestamp")),
                Attributes.time(status.path("startTime")),
                Attributes.time(status.path("completionTime")),
                total,
                roles.stream()
                        .map(role -> NodeRecord.modelIn(role.at("/template/spec/nodeSelector")))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null),
                roles.isEmpty() ? null : Attributes.shared(roles.get(0).at("/template/spec/containers/0/image")));
    }

    /** What joins it to its pods. */
    public String key() {
        return keyOf(ref);
    }

    public static String keyOf(Ref job) {
        return job.namespace() + "/" + Names.lower(job.kind().title()) + "/" + job.name();
    }

    /** The key of a pod's job: by the operator's labels, which every job has, else by arena's. */
    static @Nullable String ownerOf(String namespace, JsonNode labels) {
        String operator = labels.path("training.kubeflow.org/operator-name")
                .asText()
                .replace("-controller", "")
                .replace("mpi-operator", "mpijob");
        String named = Attributes.text(labels.path("training.kubeflow.org/job-name"));
        if (named != null && APPS.contains(operator)) {
            return namespace + "/" + operator + "/" + named;
        }
        String olderMpi = Attributes.text(labels.path(labels.has("mpi-job-name") ? "mpi-job-name" : "mpi_job_name"));
        if (olderMpi != null) {
            return namespace + "/mpijob/" + olderMpi;
        }
        String app = labels.path("app").asText();
        // A job's TensorBoard has the same app and release, and none of the operator's marks.
        boolean marked = !operator.isEmpty() || labels.has("group-name") || labels.has("group_name");
        return marked && APPS.contains(app)
                ? namespace + "/" + app + "/" + labels.path("release").asText()
                : null;
    }

    static boolean isChief(JsonNode labels) {
        for (String label : ROLE_LABELS) {
            if (labels.has(label)) {
                return Names.lower(labels.path(label).asText()).matches("chief|master|launcher");
            }
        }
        return false;
    }
}
