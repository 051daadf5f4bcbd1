package dev.pcmconsole.services.kubernetes.api;

import dev.pcmconsole.model.Names;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The kinds of object that the console reads or deletes. */
public enum ApiKind {
    POD("Pod", "", "v1"),
    SERVICE("Service", "", "v1"),
    CONFIG_MAP("ConfigMap", "", "v1"),
    NODE("Node", "", "v1"),
    EVENT("Event", "", "v1"),
    QUOTA("ResourceQuota", "", "v1"),
    DEPLOYMENT("Deployment", "apps", "v1"),
    AUTOSCALER("HorizontalPodAutoscaler", "autoscaling", "v1"),
    SERVICE_MONITOR("ServiceMonitor", "monitoring.coreos.com", "v1"),
    KSERVE("InferenceService", "serving.kserve.io", "v1beta1"),
    KFSERVING("InferenceService", "serving.kubeflow.org", "v1alpha2"),
    SELDON("SeldonDeployment", "machinelearning.seldon.io", "v1"),
    LEADER_WORKER_SET("LeaderWorkerSet", "leaderworkerset.x-k8s.io", "v1"),
    VIRTUAL_SERVICE("VirtualService", "networking.istio.io", "v1alpha3"),
    DESTINATION_RULE("DestinationRule", "networking.istio.io", "v1alpha3"),
    GATEWAY("Gateway", "networking.istio.io", "v1alpha3"),
    TF_JOB("TFJob", "kubeflow.org", "v1"),
    PYTORCH_JOB("PyTorchJob", "kubeflow.org", "v1"),
    MPI_JOB("MPIJob", "kubeflow.org", "v1alpha1"),
    XGBOOST_JOB("XGBoostJob", "kubeflow.org", "v1"),
    PADDLE_JOB("PaddleJob", "kubeflow.org", "v1"),
    JAX_JOB("JAXJob", "kubeflow.org", "v1"),
    NOTEBOOK("Notebook", "kubeflow.org", "v1"),
    TRAIN_JOB("TrainJob", "trainer.kubeflow.org", "v1alpha1"),
    REPLICA_SET("ReplicaSet", "apps", "v1"),
    STATEFUL_SET("StatefulSet", "apps", "v1"),
    JOB("Job", "batch", "v1"),
    CRON_JOB("CronJob", "batch", "v1"),
    JOB_SET("JobSet", "jobset.x-k8s.io", "v1alpha2"),
    RAY_CLUSTER("RayCluster", "ray.io", "v1"),
    RAY_JOB("RayJob", "ray.io", "v1"),
    RAY_SERVICE("RayService", "ray.io", "v1"),
    VOLCANO_JOB("Job", "batch.volcano.sh", "v1alpha1"),
    VOLCANO_QUEUE("Queue", "scheduling.volcano.sh", "v1beta1"),
    POD_GROUP("PodGroup", "scheduling.volcano.sh", "v1beta1"),
    KUEUE_WORKLOAD("Workload", "kueue.x-k8s.io", "v1beta2"),
    CLUSTER_QUEUE("ClusterQueue", "kueue.x-k8s.io", "v1beta2"),
    LOCAL_QUEUE("LocalQueue", "kueue.x-k8s.io", "v1beta2"),
    COHORT("Cohort", "kueue.x-k8s.io", "v1beta2"),
    RESOURCE_CLAIM("ResourceClaim", "resource.k8s.io", "v1"),
    RESOURCE_CLAIM_TEMPLATE("ResourceClaimTemplate", "resource.k8s.io", "v1"),
    RESOURCE_SLICE("ResourceSlice", "resource.k8s.io", "v1"),
    DISRUPTION_BUDGET("PodDisruptionBudget", "policy", "v1"),
    VOLCANO_COMMAND("Command", "bus.volcano.sh", "v1alpha1"),
    /** An owner of any other kind. It is known only from the references to it, and cannot be read or changed. */
    OTHER("Owner", "unknown.invalid", "v1");

    private static final Map<String, ApiKind> BY_GROUP_AND_TITLE = Stream.of(values())
            .collect(Collectors.toUnmodifiableMap(kind -> kind.group + "/" + kind.title, kind -> kind));

    private final String title;
    private final String group;
    private final String version;

    ApiKind(String title, String group, String version) {
        this.title = title;
        this.group = group;
        this.version = version;
    }

    /** The kind that an owner reference names, in whatever version, else {@link #OTHER}. */
    public static ApiKind of(String apiVersion, String title) {
        String group = apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
        return BY_GROUP_AND_TITLE.getOrDefault(group + "/" + title, OTHER);
    }

    public String title() {
        return title;
    }

    String group() {
        return group;
    }

    /** A server may have a custom kind in another version, which {@link ApiServer#apiVersion} finds. */
    public String usualApiVersion() {
        return group.isEmpty() ? version : group + "/" + version;
    }

    /** Whether a cluster may lack it, or have it in another version, as with any kind that comes from a CRD. */
    public boolean custom() {
        return group.contains(".");
    }

    /** As kubectl prints it before an object's name: {@code deployment.apps}. */
    public String singular() {
        return Names.lower(title) + (group.isEmpty() ? "" : "." + group);
    }

    /** As a Role names it: {@code deployments.apps}. */
    public String resource() {
        return plural() + (group.isEmpty() ? "" : "." + group);
    }

    /** The path of its list, in one namespace or, given an empty name, in all. */
    String path(String apiVersion, String namespace) {
        return (group.isEmpty() ? "api/" : "apis/")
                + apiVersion
                + (namespace.isEmpty() ? "/" : "/namespaces/" + namespace + "/")
                + plural();
    }

    String plural() {
        return Names.lower(title) + "s";
    }
}
