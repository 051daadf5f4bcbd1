package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.source.Repeats;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a pod.
 *
 * @param group the PodGroup of Volcano that it belongs to
 * @param started when its node took it
 * @param ended when its last container stopped, once it has ended
 * @param trouble why it cannot be scheduled
 * @param unreadySince when it stopped being ready, or was made; null while it is ready or once it has ended
 * @param parts the cards that it has a share of, where its scheduler records them
 */
public record PodRecord(
        Ref ref,
        @Nullable Owner owner,
        @Nullable Ref labelled,
        @Nullable JobKey job,
        @Nullable String group,
        boolean chief,
        String phase,
        boolean deleting,
        PodStatus status,
        int containers,
        @Nullable String node,
        @Nullable String nodeIp,
        @Nullable String ip,
        @Nullable Instant created,
        @Nullable Instant started,
        @Nullable Instant ended,
        @Nullable Instant unreadySince,
        @Nullable String trouble,
        Amounts limits,
        double requestedCpus,
        double requestedBytes,
        List<SharingAnnotations.Part> parts)
        implements Owned {

    public static PodRecord of(JsonNode pod) {
        JsonNode meta = pod.path("metadata");
        JsonNode spec = pod.path("spec");
        JsonNode status = pod.path("status");
        Ref ref = Ref.of(ApiKind.POD, pod);
        Owner owner = Owner.controllerOf(pod);
        String phase = status.path("phase").asText("Pending").intern();
        Instant created = Attributes.time(meta.path("creationTimestamp"));
        JsonNode ready = Attributes.condition(pod, "Ready");
        JsonNode scheduled = Attributes.condition(pod, "PodScheduled");
        Instant unready = ready.has("lastTransitionTime") ? Attributes.time(ready.path("lastTransitionTime")) : created;
        Amounts requests = Amounts.requests(spec);
        Amounts limits = Repeats.shared(Amounts.limits(spec, status.path("resourceClaimStatuses")));
        Ref labelled = OwnerLabels.ownerOf(ref, owner, meta.path("labels"));
        return new PodRecord(
                ref,
                owner,
                labelled == null ? null : Repeats.shared(labelled),
                JobKey.of(pod),
                Attributes.shared(meta.path("annotations").path("scheduling.k8s.io/group-name")),
                OwnerLabels.isChief(meta.path("labels")),
                phase,
                meta.hasNonNull("deletionTimestamp"),
                Repeats.shared(PodStatus.of(pod)),
                spec.path("containers").size(),
                Attributes.shared(spec.path("nodeName")),
                Attributes.shared(status.path("hostIP")),
                Attributes.text(status.path("podIP")),
                created,
                Attributes.time(status.path("startTime")),
                hasEnded(phase) ? stopped(status) : null,
                Attributes.is(ready, "True") || hasEnded(phase) ? null : unready,
                Attributes.is(scheduled, "False") ? firstSentence(Attributes.words(scheduled)) : null,
                limits,
                requests.cpus(),
                requests.memoryBytes(),
                limits.hasGpus() ? SharingAnnotations.parts(meta.path("annotations")) : List.of());
    }

    public String namespace() {
        return ref.namespace();
    }

    public String name() {
        return ref.name();
    }

    /** It has neither ended nor been deleted. */
    public boolean live() {
        return !deleting && !hasEnded(phase);
    }

    public boolean hasEnded() {
        return hasEnded(phase);
    }

    /** Its name as GPU metrics give it: {@code namespace/pod}. */
    public String id() {
        return ref.namespace() + "/" + ref.name();
    }

    /** Whether its node has set resources aside for it. A pod that is being deleted keeps them until it has ended. */
    public boolean occupiesNode() {
        return node != null && !hasEnded(phase);
    }

    public boolean ready() {
        return !deleting && phase.equals("Running") && status.readyContainers() == containers;
    }

    /** The scheduler goes on to say why preemption would not help. */
    private static @Nullable String firstSentence(@Nullable String words) {
        return words == null || !words.contains(". ") ? words : words.substring(0, words.indexOf(". ") + 1);
    }

    private static @Nullable Instant stopped(JsonNode status) {
        return status.path("containerStatuses")
                .valueStream()
                .map(container -> Attributes.time(container.at("/state/terminated/finishedAt")))
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(null);
    }

    private static boolean hasEnded(String phase) {
        return phase.equals("Succeeded") || phase.equals("Failed");
    }
}
