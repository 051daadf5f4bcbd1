package dev.pcmconsole.app.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.testing.RealKubernetes;

/**
 * Fills a real API server with 50,000 running pods on 1,250 nodes. 10,000 of them have a card, and belong in pairs to
 * Deployments and Jobs. The others belong in tens to Deployments. Nothing has arena's labels.
 */
final class WorkloadLoad {
    static final int SERVICES = 2_500;
    private static final int JOBS = 2_500;
    private static final int OTHERS = 4_000;
    private static final int NODES = 1_250;
    private static final String HASH = "7d9f8b6c54";

    private final RealKubernetes cluster;

    private WorkloadLoad(RealKubernetes cluster) {
        this.cluster = cluster;
    }

    static void fill(RealKubernetes cluster) {
        WorkloadLoad load = new WorkloadLoad(cluster);
        ServingLoad.createNamespaces(cluster);
        ServingLoad.inParallel(NODES, load::node);
        ServingLoad.inParallel(SERVICES, i -> load.deployment(ServingLoad.name(i), i, 2, true));
        ServingLoad.inParallel(JOBS, i -> load.job("train-" + i, SERVICES + i));
        ServingLoad.inParallel(OTHERS, i -> load.deployment("web-" + i, i, 10, false));
    }

    private void node(int number) {
        cluster.create("api/v1/nodes", """
                {"metadata": {"name": "node-%d"}, "status": {"conditions": [{"type": "Ready", "status": "True"}],
                  "capacity": {"cpu": "256", "memory": "1Ti", "nvidia.com/gpu": "8"}}}""".formatted(number));
    }

    private void deployment(String name, int number, int replicas, boolean gpu) {
        String apps = "apis/apps/v1/namespaces/" + ServingLoad.namespace(number);
        String spec = gpu ? ServingLoad.POD_SPEC : ServingLoad.POD_SPEC.replace(", \"nvidia.com/gpu\": \"1\"", "");
        String object = """
                {%%s, "spec": {"replicas": %d, "selector": {"matchLabels": {"app": "%s"}},
                  "template": {"metadata": {"labels": {"app": "%2$s"}}, "spec": %s}}}""".formatted(replicas, name, spec);
        JsonNode deployment =
                cluster.create(apps + "/deployments", object.formatted("\"metadata\": {\"name\": \"" + name + "\"}"));
        cluster.patch(
                apps + "/deployments/" + name + "/status",
                "{'status': {'replicas': %d, 'readyReplicas': %1$d, 'availableReplicas': %1$d}}".formatted(replicas));
        JsonNode replicaSet =
                cluster.create(apps + "/replicasets", object.formatted(ownedBy(deployment, name + "-" + HASH)));
        pods(replicaSet, name, number, replicas, spec);
    }

    private void job(String name, int number) {
        JsonNode job =
                cluster.create("apis/batch/v1/namespaces/" + ServingLoad.namespace(number) + "/jobs", """
                {"metadata": {"name": "%s"}, "spec": {"parallelism": 2, "template": {"spec": {"restartPolicy": "Never", %s}}}""".formatted(
                                name, ServingLoad.POD_SPEC.substring(1)));
        pods(job, name, number, 2, ServingLoad.POD_SPEC);
    }

    private void pods(JsonNode owner, String name, int number, int count, String spec) {
        String pods = "api/v1/namespaces/" + ServingLoad.namespace(number) + "/pods";
        for (int i = 0; i < count; i++) {
            cluster.create(
                    pods,
                    "{%s, \"spec\": {\"nodeName\": \"node-%d\", %s}"
                            .formatted(
                                    ownedBy(owner, name + "-" + i), (number * count + i) % NODES, spec.substring(1)));
            cluster.patch(pods + "/" + name + "-" + i + "/status", ServingLoad.POD_STATUS.formatted(0));
        }
    }

    private static String ownedBy(JsonNode owner, String name) {
        return """
                "metadata": {"name": "%s", "labels": {"pod-template-hash": "%s"},
                  "ownerReferences": [{"apiVersion": %s, "kind": %s, "name": %s, "uid": %s, "controller": true}]}""".formatted(
                        name,
                        HASH,
                        owner.path("apiVersion"),
                        owner.path("kind"),
                        owner.at("/metadata/name"),
                        owner.at("/metadata/uid"));
    }
}
