package dev.pcmconsole.services.kubernetes.api;

import dev.pcmconsole.model.Names;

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
    MPI_JOB("MPIJob", "kubeflow.org", "v1alpha1");

    private final String title;
    private final String group;
    private final String version;

    ApiKind(String title, String group, String version) {
        this.title = title;
        this.group = group;
        this.version = version;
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

    /** Whether it comes from a CRD, which a cluster may lack. */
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
