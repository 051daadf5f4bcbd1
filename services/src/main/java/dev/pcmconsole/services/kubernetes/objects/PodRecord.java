package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a pod.
 *
 * @param training the training job that it belongs to, as {@link TrainingRecord#key}
 * @param trouble why it cannot be scheduled
 * @param unreadySince when it stopped being ready, or was made; null while it is ready or once it has ended
 * @param parts the cards that it has a share of, where its scheduler records them
 */
public record PodRecord(
        String namespace,
        String name,
        @Nullable JobKey job,
        @Nullable String training,
        boolean chief,
        String phase,
        boolean deleting,
        PodStatus status,
        int containers,
        @Nullable String node,
        @Nullable String nodeIp,
        @Nullable String ip,
        @Nullable Instant created,
        @Nullable Instant unreadySince,
        @Nullable String trouble,
        Amounts limits,
        double requestedCpus,
        double requestedBytes,
        List<SharingAnnotations.Part> parts) {

    public static PodRecord of(JsonNode pod) {
        JsonNode meta = pod.path("metadata");
        JsonNode spec = pod.path("spec");
        JsonNode status = pod.path("status");
        String namespace = meta.path("namespace").asText().intern();
        String phase = status.path("phase").asText("Pending").intern();
        Instant created = Attributes.time(meta.path("creationTimestamp"));
        JsonNode ready = Attributes.condition(pod, "Ready");
        JsonNode scheduled = Attributes.condition(pod, "PodScheduled");
        Instant unready = ready.has("lastTransitionTime") ? Attributes.time(ready.path("lastTransitionTime")) : created;
        Amounts requests = Amounts.requests(spec);
        Amounts limits = Amounts.limits(spec);
        return new PodRecord(
                namespace,
                meta.path("name").asText(),
                JobKey.of(pod),
                TrainingRecord.ownerOf(namespace, meta.path("labels")),
                TrainingRecord.isChief(meta.path("labels")),
                phase,
                meta.hasNonNull("deletionTimestamp"),
                PodStatus.of(pod),
                spec.path("containers").size(),
                Attributes.shared(spec.path("nodeName")),
                Attributes.shared(status.path("hostIP")),
                Attributes.text(status.path("podIP")),
                created,
                Attributes.is(ready, "True") || hasEnded(phase) ? null : unready,
                Attributes.is(scheduled, "False") ? Attributes.words(scheduled) : null,
                limits,
                requests.cpus(),
                requests.memoryBytes(),
                limits.hasGpus() ? SharingAnnotations.parts(meta.path("annotations")) : List.of());
    }

    /** Its name as GPU metrics give it: {@code namespace/pod}. */
    public String id() {
        return namespace + "/" + name;
    }

    /** Whether its node has set resources aside for it. A pod that is being deleted keeps them until it has ended. */
    public boolean occupiesNode() {
        return node != null && !hasEnded(phase);
    }

    public boolean ready() {
        return !deleting && phase.equals("Running") && status.readyContainers() == containers;
    }

    private static boolean hasEnded(String phase) {
        return phase.equals("Succeeded") || phase.equals("Failed");
    }
}
