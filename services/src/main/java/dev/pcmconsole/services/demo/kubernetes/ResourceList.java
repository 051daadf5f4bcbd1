package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.demo.net.Exchange;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers one request for a list: with a page, or as a watch. */
record ResourceList(DemoCluster cluster, Exchange exchange, Address list) {
    private static final Map<String, String> SERVED = Map.ofEntries(
            Map.entry("api/v1", "pods|services|configmaps|nodes|events|resourcequotas"),
            Map.entry("apis/apps/v1", "deployments|replicasets"),
            Map.entry("apis/policy/v1", "poddisruptionbudgets"),
            Map.entry("apis/serving.kserve.io/v1beta1", "inferenceservices"),
            Map.entry("apis/serving.kubeflow.org/v1alpha2", "inferenceservices"),
            Map.entry("apis/machinelearning.seldon.io/v1", "seldondeployments"),
            Map.entry("apis/leaderworkerset.x-k8s.io/v1", "leaderworkersets"),
            Map.entry("apis/networking.istio.io/v1alpha3", "virtualservices|destinationrules|gateways"),
            Map.entry("apis/kubeflow.org/v1", "tfjobs|pytorchjobs"),
            Map.entry("apis/kubeflow.org/v1alpha1", "mpijobs"),
            Map.entry("apis/batch/v1", "jobs"),
            Map.entry("apis/ray.io/v1", "rayjobs"),
            Map.entry("apis/kueue.x-k8s.io/v1beta2", "clusterqueues|localqueues|workloads"));

    static boolean serves(String api, String plural) {
        return plural.matches(SERVED.getOrDefault(api, ""));
    }

    void answer() throws IOException, InterruptedException {
        List<String> requirements = Stream.of("labelSelector", "fieldSelector")
                .flatMap(name -> exchange.parameters(name).stream())
                .flatMap(text -> Arrays.stream(text.split(",")))
                .filter(text -> !text.isEmpty())
                .toList();
        if (exchange.parameter("watch").isPresent()) {
            watch(requirements);
        } else {
            page(requirements);
        }
    }

    /** Every page bears the version of the first, so that a watch from it misses nothing. */
    private void page(List<String> requirements) throws IOException {
        List<String> token = List.of(exchange.parameter("continue").orElse("").split("@", 2));
        int limit = exchange.parameter("limit")
                .map(Integer::parseInt)
                .filter(given -> given > 0)
                .orElse(Integer.MAX_VALUE);
        DemoCluster.Page page = cluster.list(list, requirements, token.get(0), limit);
        String version = token.size() > 1 ? token.get(1) : String.valueOf(page.version());
        ObjectNode meta = Manifests.object()
                .put("resourceVersion", version)
                .put("continue", page.next().isEmpty() ? "" : page.next() + "@" + version);
        exchange.stream(200, "application/json")
                .append("{\"kind\":\"List\",\"metadata\":" + meta + ",\"items\":[")
                .append(page.items().stream().map(StoredObject::json).collect(Collectors.joining(",")))
                .append("]}")
                .flush();
    }

    private void watch(List<String> requirements) throws IOException, InterruptedException {
        long seen = Long.parseLong(exchange.parameter("resourceVersion").orElse("1"));
        long deadline = System.nanoTime()
                + Duration.ofSeconds(exchange.parameter("timeoutSeconds")
                                .map(Integer::parseInt)
                                .orElse(600))
                        .toNanos();
        Writer out = exchange.stream(200, "application/json");
        try {
            while (System.nanoTime() < deadline) {
                out.flush();
                for (ObjectStore.Change change : cluster.changesAfter(seen)) {
                    seen = change.version();
                    if (change.object().fits(list, requirements)) {
                        event(out, change.type(), change.object().json());
                    }
                }
            }
            event(out, "BOOKMARK", "{\"metadata\":{\"resourceVersion\":\"" + seen + "\"}}");
        } catch (ApiError e) {
            event(out, "ERROR", e.json());
        }
        out.flush();
    }

    private static void event(Writer out, String type, String object) throws IOException {
        out.write("{\"type\":\"" + type + "\",\"object\":" + object + "}\n");
    }
}
