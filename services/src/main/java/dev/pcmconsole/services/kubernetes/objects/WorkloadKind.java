package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to read one kind of workload. A new kind is one entry of {@link #ALL}, and one of {@link ApiKind}.
 *
 * @param serving the type of serving job that it makes, or null if it makes a task
 * @param podLabel the label by which its pods name it, where other objects stand between them
 * @param pods the pods that it asks for
 */
public record WorkloadKind(
        ApiKind api,
        @Nullable ServingType serving,
        @Nullable String podLabel,
        Function<JsonNode, List<PodSet>> pods,
        Function<JsonNode, Progress> progress) {

    private static final Set<ApiKind> KUBEFLOW = EnumSet.of(
            ApiKind.TF_JOB,
            ApiKind.PYTORCH_JOB,
            ApiKind.MPI_JOB,
            ApiKind.XGBOOST_JOB,
            ApiKind.PADDLE_JOB,
            ApiKind.JAX_JOB);

    /** The first label that a pod has decides, so a kind comes before those that it can own. */
    public static final List<WorkloadKind> ALL = Stream.concat(
                    Stream.of(
                            new WorkloadKind(
                                    ApiKind.DEPLOYMENT,
                                    ServingType.DEPLOYMENT,
                                    null,
                                    PodSet::replicas,
                                    ServingStatus::deployment),
                            new WorkloadKind(
                                    ApiKind.STATEFUL_SET,
                                    ServingType.STATEFULSET,
                                    null,
                                    PodSet::replicas,
                                    ServingStatus::readyReplicas),
                            new WorkloadKind(
                                    ApiKind.KSERVE,
                                    ServingType.INFERENCESERVICE,
                                    "serving.kserve.io/inferenceservice",
                                    PodSet::kserve,
                                    ServingStatus::kserve),
                            new WorkloadKind(
                                    ApiKind.LEADER_WORKER_SET,
                                    ServingType.LEADERWORKERSET,
                                    "leaderworkerset.sigs.k8s.io/name",
                                    PodSet::groups,
                                    ServingStatus::readyReplicas),
                            new WorkloadKind(
                                    ApiKind.RAY_SERVICE,
                                    ServingType.RAYSERVICE,
                                    null,
                                    PodSet.ray("/spec/rayClusterConfig"),
                                    ServingStatus::rayService),
                            task(ApiKind.JOB, null, PodSet::job, TaskStatus::job),
                            task(ApiKind.CRON_JOB, null, PodSet::cronJob, TaskStatus::cronJob),
                            task(ApiKind.JOB_SET, "jobset.sigs.k8s.io/jobset-name", PodSet::jobSet, TaskStatus::job),
                            task(ApiKind.TRAIN_JOB, null, PodSet::trainJob, TaskStatus::job),
                            task(ApiKind.RAY_CLUSTER, null, PodSet.ray("/spec"), TaskStatus::rayCluster),
                            task(ApiKind.RAY_JOB, null, PodSet.ray("/spec/rayClusterSpec"), TaskStatus::rayJob),
                            task(ApiKind.VOLCANO_JOB, null, PodSet::volcano, TaskStatus::volcano),
                            task(ApiKind.NOTEBOOK, "notebook-name", PodSet::replicas, TaskStatus::notebook)),
                    KUBEFLOW.stream().map(api -> task(api, null, PodSet::kubeflow, TaskStatus::kubeflow)))
            .toList();

    private static final Map<ApiKind, WorkloadKind> BY_API =
            ALL.stream().collect(Collectors.toUnmodifiableMap(WorkloadKind::api, kind -> kind));

    public static @Nullable WorkloadKind of(ApiKind api) {
        return BY_API.get(api);
    }

    /** Whether it is a job of Kubeflow's training operator. Those are listed with or without GPUs, as arena lists them. */
    public boolean kubeflow() {
        return KUBEFLOW.contains(api);
    }

    private static WorkloadKind task(
            ApiKind api,
            @Nullable String podLabel,
            Function<JsonNode, List<PodSet>> pods,
            Function<JsonNode, Progress> progress) {
        return new WorkloadKind(api, null, podLabel, pods, progress);
    }
}
