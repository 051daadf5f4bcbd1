package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a node.
 *
 * @param ready the status of its Ready condition: True, False or Unknown
 */
public record NodeRecord(
        Ref ref,
        String ready,
        boolean cordoned,
        @Nullable String trouble,
        @Nullable Instant since,
        Amounts allocatable,
        NodeGpus gpus,
        @Nullable String gpuModel,
        @Nullable String system,
        @Nullable String architecture) {
    private static final List<String> MODEL_LABELS = List.of(
            "nvidia.com/gpu.product",
            "aliyun.accelerator/nvidia_name",
            "amd.com/gpu.product-name",
            "cloud.google.com/gke-accelerator");

    public static NodeRecord of(JsonNode node) {
        JsonNode status = node.path("status");
        JsonNode ready = Attributes.condition(node, "Ready");
        Amounts allocatable = Amounts.of(status.path("allocatable"));
        boolean well = Attributes.is(ready, "True");
        return new NodeRecord(
                Ref.of(ApiKind.NODE, node),
                ready.path("status").asText("Unknown").intern(),
                node.at("/spec/unschedulable").asBoolean(),
                well ? null : Attributes.words(ready),
                well ? null : Attributes.time(ready.path("lastTransitionTime")),
                allocatable,
                NodeGpus.of(node, allocatable),
                modelIn(node.at("/metadata/labels")),
                Attributes.shared(status.at("/nodeInfo/osImage")),
                Attributes.shared(status.at("/nodeInfo/architecture")));
    }

    /** The model of card that a node's labels name, or that a pod's node selector asks for. */
    static @Nullable String modelIn(JsonNode labels) {
        return MODEL_LABELS.stream()
                .map(label -> Attributes.shared(labels.path(label)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }
}
