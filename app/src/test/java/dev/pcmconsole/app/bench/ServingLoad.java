package dev.pcmconsole.app.bench;

import dev.pcmconsole.services.testing.RealKubernetes;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Fills a real API server with serving jobs: a Deployment, a Service and two running pods each. */
final class ServingLoad {
    static final int JOBS = 5_000;
    static final int PODS = 2 * JOBS;
    private static final int NAMESPACES = 50;

    static final String POD_SPEC = """
            {"containers": [{"name": "serving", "image": "models.example.org/serving:1.4",
              "command": ["sh", "-c", "python serve.py --model /models/current --port 8000"],
              "env": [{"name": "MODEL_PATH", "value": "/models/current"}], "ports": [{"containerPort": 8000, "name": "restful"}],
              "resources": {"limits": {"cpu": "4", "memory": "16Gi", "nvidia.com/gpu": "1"}}}]}""";
    static final String POD_STATUS = """
            {"status": {"phase": "Running", "podIP": "10.0.0.1", "conditions": [{"type": "Ready", "status": "True"}],
              "containerStatuses": [{"name": "serving", "image": "models.example.org/serving:1.4", "imageID": "", "ready": true,
                "restartCount": %d, "state": {"running": {"startedAt": "2026-03-02T08:00:00Z"}}}]}}""";

    private ServingLoad() {}

    static void fill(RealKubernetes cluster) {
        createNamespaces(cluster);
        inParallel(JOBS, job -> create(cluster, job));
    }

    static void createNamespaces(RealKubernetes cluster) {
        IntStream.range(0, NAMESPACES)
                .forEach(i ->
                        cluster.create("api/v1/namespaces", "{\"metadata\": {\"name\": \"" + namespace(i) + "\"}}"));
    }

    static void inParallel(int count, IntConsumer work) {
        ExecutorService writers = Executors.newFixedThreadPool(8);
        IntStream.range(0, count)
                .mapToObj(job -> CompletableFuture.runAsync(() -> work.accept(job), writers))
                .toList()
                .forEach(CompletableFuture::join);
        writers.shutdown();
    }

    /** Changes the first pod of the first job, which is at the top of both programs' tables. */
    static void setRestarts(RealKubernetes cluster, int restarts) {
        cluster.patch(
                "api/v1/namespaces/" + namespace(0) + "/pods/" + name(0) + "-0/status", POD_STATUS.formatted(restarts));
    }

    static String name(int job) {
        return "model-%04d".formatted(job);
    }

    static String namespace(int job) {
        return "team-%02d".formatted(job % NAMESPACES);
    }

    private static void create(RealKubernetes cluster, int job) {
        String name = name(job);
        String core = "api/v1/namespaces/" + namespace(job);
        String deployments = "apis/apps/v1/namespaces/" + namespace(job) + "/deployments";
        String labels = """
                {"app": "custom-serving", "heritage": "Helm", "release": "%1$s-v1", "serviceName": "%1$s",
                 "servingName": "%1$s", "servingType": "custom-serving", "servingVersion": "v1"}""".formatted(name);
        String metadata = "\"metadata\": {\"name\": \"%s\", \"labels\": %s}";
        cluster.create(deployments, """
                {%s, "spec": {"replicas": 2, "selector": {"matchLabels": %2$s},
                  "template": {"metadata": {"labels": %2$s}, "spec": %3$s}}}""".formatted(metadata.formatted(name, labels), labels, POD_SPEC));
        cluster.patch(
                deployments + "/" + name + "/status",
                "{'status': {'replicas': 2, 'readyReplicas': 2, 'availableReplicas': 2}}");
        cluster.create(core + "/services", """
                {%s, "spec": {"selector": %s, "ports": [{"name": "restful-serving", "port": 8000}]}}""".formatted(metadata.formatted(name, labels), labels));
        for (String pod : List.of(name + "-0", name + "-1")) {
            cluster.create(core + "/pods", "{%s, \"spec\": %s}".formatted(metadata.formatted(pod, labels), POD_SPEC));
            cluster.patch(core + "/pods/" + pod + "/status", POD_STATUS.formatted(0));
        }
    }
}
