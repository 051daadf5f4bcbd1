package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.demo.plan.Node;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a pod as a kubelet would report it. */
final class PodManifest {
    enum Stage {
        UNSCHEDULABLE,
        STARTING,
        RUNNING,
        CRASHING,
        SUCCEEDED
    }

    static final String NO_ROOM = "No node is available: insufficient GPUs, or marked unschedulable.";
    static final int CRASHES = 14;

    private PodManifest() {}

    static ObjectNode of(Address address, JsonNode template, @Nullable Node node, Stage stage, long since) {
        ObjectNode pod = Manifests.object().put("apiVersion", "v1").put("kind", "Pod");
        pod.setAll(template.<ObjectNode>deepCopy());
        pod.withObject("/metadata").put("name", address.name()).put("namespace", address.namespace());
        ObjectNode status = pod.withObject("/status")
                .put(
                        "phase",
                        switch (stage) {
                            case UNSCHEDULABLE, STARTING -> "Pending";
                            case RUNNING, CRASHING -> "Running";
                            case SUCCEEDED -> "Succeeded";
                        });
        if (node == null) {
            Manifests.condition(pod, "PodScheduled", false, since)
                    .put("reason", "Unschedulable")
                    .put("message", NO_ROOM);
            return pod;
        }
        pod.withObject("/spec").put("nodeName", node.name());
        status.put("hostIP", addressOf(node))
                .put("startTime", Manifests.time(since))
                .put(
                        "podIP",
                        "10.244." + node.position() + "."
                                + (2 + Math.floorMod(address.name().hashCode(), 250)));
        Manifests.condition(pod, "Ready", stage == Stage.RUNNING, since);
        ObjectNode state = status.putArray("containerStatuses")
                .addObject()
                .put("name", template.at("/spec/containers/0/name").asText())
                .put("ready", stage == Stage.RUNNING)
                .put("restartCount", stage == Stage.CRASHING ? CRASHES : 0)
                .putObject("state");
        switch (stage) {
            case RUNNING -> state.putObject("running").put("startedAt", Manifests.time(since));
            case SUCCEEDED ->
                state.putObject("terminated").put("reason", "Completed").put("exitCode", 0);
            default ->
                state.putObject("waiting")
                        .put("reason", stage == Stage.CRASHING ? "CrashLoopBackOff" : "ContainerCreating");
        }
        return pod;
    }

    static ObjectNode event(Address pod, String type, String reason, String message, int count, long time) {
        ObjectNode event = Manifests.of(
                        "v1", "Event", pod.namespace(), pod.name() + "." + Manifests.letters(reason, 8), Map.of())
                .put("type", type)
                .put("reason", reason)
                .put("message", message)
                .put("count", count)
                .put("lastTimestamp", Manifests.time(time));
        event.putObject("involvedObject")
                .put("kind", "Pod")
                .put("namespace", pod.namespace())
                .put("name", pod.name());
        return event;
    }

    static String addressOf(Node node) {
        return "198.51.100." + (10 + node.position());
    }
}
