package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads what the labels of a pod, or of an object between it and its top, say about their owner. */
final class OwnerLabels {
    private static final Map<String, ApiKind> TRAINING_APPS = WorkloadKind.ALL.stream()
            .filter(WorkloadKind::kubeflow)
            .collect(Collectors.toUnmodifiableMap(kind -> Names.lower(kind.api().title()), WorkloadKind::api));
    private static final Set<String> CHIEFS = Set.of("chief", "master", "launcher", "head");
    private static final List<String> ROLE_LABELS = List.of(
            "training.kubeflow.org/replica-type",
            "tf-replica-type",
            "pytorch-replica-type",
            "training.kubeflow.org/job-role",
            "mpi-job-role",
            "mpi_role_type",
            "ray.io/node-type");

    private OwnerLabels() {}

    static @Nullable Ref ownerOf(Ref object, @Nullable Owner controller, JsonNode labels) {
        for (WorkloadKind kind : WorkloadKind.ALL) {
            String label = kind.podLabel();
            String name = label == null ? null : Attributes.shared(labels.path(label));
            if (name != null && kind.api() != object.kind()) {
                return object.beside(kind.api(), name);
            }
        }
        Ref training = trainingJob(object, labels);
        if (training != null || controller == null || controller.ref().kind() != ApiKind.REPLICA_SET) {
            return training;
        }
        String replicaSet = controller.ref().name();
        String hash = "-" + labels.path("pod-template-hash").asText();
        return replicaSet.endsWith(hash)
                ? object.beside(
                        ApiKind.DEPLOYMENT,
                        replicaSet
                                .substring(0, replicaSet.length() - hash.length())
                                .intern())
                : null;
    }

    /** Whether a pod leads its job, so that its log is the one to read first. */
    static boolean isChief(JsonNode labels) {
        for (String label : ROLE_LABELS) {
            if (labels.has(label)) {
                return CHIEFS.contains(Names.lower(labels.path(label).asText()));
            }
        }
        return false;
    }

    /** By the operator's labels, which every job has, else by arena's. */
    private static @Nullable Ref trainingJob(Ref object, JsonNode labels) {
        String operator = labels.path("training.kubeflow.org/operator-name")
                .asText()
                .replace("-controller", "")
                .replace("mpi-operator", "mpijob");
        String named = Attributes.shared(labels.path("training.kubeflow.org/job-name"));
        ApiKind kind = TRAINING_APPS.get(operator);
        if (named != null && kind != null) {
            return object.beside(kind, named);
        }
        String olderMpi = Attributes.shared(labels.path(labels.has("mpi-job-name") ? "mpi-job-name" : "mpi_job_name"));
        if (olderMpi != null) {
            return object.beside(ApiKind.MPI_JOB, olderMpi);
        }
        ApiKind app = TRAINING_APPS.get(labels.path("app").asText());
        // A job's TensorBoard has the same app and release, and none of the operator's marks.
        boolean marked = !operator.isEmpty() || labels.has("group-name") || labels.has("group_name");
        return marked && app != null ? object.beside(app, labels.path("release").asText()) : null;
    }
}
