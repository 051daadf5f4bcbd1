package dev.pcmconsole.services.testing;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.UncheckedIOException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Nodes that are only objects, and a thread that does for their pods what a kubelet would report. */
public final class PlayedNodes implements AutoCloseable {
    private final RealKubernetes api;
    private final ScheduledExecutorService kubelets = Executors.newSingleThreadScheduledExecutor();

    public PlayedNodes(RealKubernetes api) {
        this.api = api;
        var unused = kubelets.scheduleWithFixedDelay(this::visitPods, 0, 200, TimeUnit.MILLISECONDS);
    }

    /** Pods choose it by the label {@code pool}. */
    public void add(String name, String pool, int gpus) {
        String room = "{'cpu': '64', 'memory': '512Gi', 'pods': '110', 'nvidia.com/gpu': '%d'}".formatted(gpus);
        api.create("api/v1/nodes", """
                {'metadata': {'name': '%s', 'labels': {'pool': '%s'}},
                 'status': {'capacity': %s, 'allocatable': %3$s, 'conditions': [{'type': 'Ready', 'status': 'True'}]}}
                """.formatted(name, pool, room).replace('\'', '"'));
        // Admission marks a new node as not ready, and no controller here lifts that.
        api.patch("api/v1/nodes/" + name, "{'spec': {'taints': null}}");
    }

    @Override
    public void close() {
        kubelets.shutdownNow();
    }

    private void visitPods() {
        try {
            api.get("api/v1/pods?fieldSelector=spec.nodeName!=").path("items").forEach(this::visit);
        } catch (AssertionError | UncheckedIOException gone) {
            // A pod went away meanwhile, and the next round sees what is left.
        }
    }

    /** The uid keeps a report from reaching a successor of the same name. A Job waits for its pod's final phase. */
    private void visit(JsonNode pod) {
        JsonNode meta = pod.path("metadata");
        String path = "api/v1/namespaces/" + meta.path("namespace").asText() + "/pods/"
                + meta.path("name").asText();
        String report = "{'metadata': {'uid': '" + meta.path("uid").asText() + "'}, 'status': %s}";
        if (meta.has("deletionTimestamp")) {
            api.patch(path + "/status", report.formatted("{'phase': 'Failed'}"));
            if (meta.path("deletionGracePeriodSeconds").asInt() > 0) {
                api.delete(path + "?gracePeriodSeconds=0");
            }
        } else if (pod.at("/status/phase").asText().equals("Pending")) {
            api.patch(path + "/status", report.formatted("""
                    {'phase': 'Running', 'conditions': [{'type': 'Ready', 'status': 'True'}],
                     'containerStatuses': [{'name': 'main', 'image': 'any', 'ready': true, 'state': {'running': {}}}]}"""));
        }
    }
}
