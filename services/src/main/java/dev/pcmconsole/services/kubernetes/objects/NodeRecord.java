package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a node. Its cards are judged by its capacity, so that those which are all unhealthy still count.
 *
 * @param ready the status of its Ready condition: True, False or Unknown
 * @param sharedGiB the memory of all its cards where pods share them, else 0
 */
public record NodeRecord(
        Ref ref,
        String ready,
        boolean cordoned,
        @Nullable String trouble,
        @Nullable Instant since,
        Amounts allocatable,
        long cards,
        long unhealthy,
        double sharedGiB,
        @Nullable String gpuModel,
        @Nullable String system,
        @Nullable String architecture) {
    /** Beyond this, {@code nvidia.com/gpu} counts slices or megabytes, and not cards. */
    private static final int MOST_CARDS = 100;

    public static NodeRecord of(JsonNode node) {
        JsonNode status = node.path("status");
        JsonNode labels = node.at("/metadata/labels");
        JsonNode ready = Attributes.condition(node, "Ready");
        Amounts capacity = Amounts.of(status.path("capacity"));
        Amounts allocatable = Amounts.of(status.path("allocatable"));
        double shared = capacity.gpuMemoryGiB();
        double whole = capacity.gpus() > MOST_CARDS ? 0 : capacity.gpus();
        double cards = shared > 0 ? Attributes.quantity(status.path("capacity").path("aliyun.com/gpu-count")) : whole;
        double unhealthy =
                shared > 0 ? cards * (shared - allocatable.gpuMemoryGiB()) / shared : whole - allocatable.gpus();
        boolean well = Attributes.is(ready, "True");
        return new NodeRecord(
                Ref.of(ApiKind.NODE, node),
                ready.path("status").asText("Unknown").intern(),
                node.at("/spec/unschedulable").asBoolean(),
                well ? null : Attributes.words(ready),
                well ? null : Attributes.time(ready.path("lastTransitionTime")),
                allocatable,
                (long) cards,
                (long) Math.max(0, unhealthy),
                shared,
                Attributes.shared(
                        labels.has("nvidia.com/gpu.product")
                                ? labels.path("nvidia.com/gpu.product")
                                : labels.path("aliyun.accelerator/nvidia_name")),
                Attributes.shared(status.at("/nodeInfo/osImage")),
                Attributes.shared(status.at("/nodeInfo/architecture")));
    }

    /** So much shared memory as a part of one card, to one decimal. */
    public double cardsFor(double memoryGiB) {
        return sharedGiB == 0 ? 0 : Math.round(10 * memoryGiB * cards / sharedGiB) / 10.0;
    }
}
