package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.serving.Container;
import dev.pcmconsole.model.serving.Share;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of an object of one of the {@link WorkloadKind}s.
 *
 * @param labels of a serving kind only
 * @param each the limits of one pod of each template, which tell whether it is GPU work even while it wants no pods
 * @param total the limits of all its desired pods
 * @param queue the LocalQueue that its label names, or the queue of a Volcano job
 */
public record Workload(
        Ref ref,
        String apiVersion,
        @Nullable Owner owner,
        @Nullable Ref labelled,
        @Nullable JobKey job,
        Map<String, String> labels,
        @Nullable String user,
        @Nullable Instant created,
        Amounts each,
        Amounts total,
        List<Container> containers,
        @Nullable String gpuModel,
        @Nullable String queue,
        Progress progress,
        @Nullable Revisions revisions)
        implements Owned {

    /** What KServe reports of a service. */
    public record Revisions(
            @Nullable String latest, @Nullable String url, List<Share> traffic) {}

    public static Workload of(WorkloadKind kind, JsonNode object) {
        Ref ref = Ref.of(kind.api(), object);
        Owner owner = Owner.controllerOf(object);
        JsonNode labels = object.at("/metadata/labels");
        Amounts each = Amounts.NONE;
        Amounts total = Amounts.NONE;
        Set<Container> containers = new LinkedHashSet<>();
        String user = Attributes.user(object);
        String model = null;
        for (PodSet pods : kind.pods().apply(object)) {
            JsonNode spec = pods.template().path("spec");
            Amounts limits = Amounts.limits(spec);
            each = each.plus(limits);
            total = total.plus(limits.times((double) Math.max(0, pods.count())));
            spec.path("containers")
                    .forEach(container -> containers.add(new Container(
                            container.path("name").asText().intern(), Attributes.shared(container.path("image")))));
            user = user == null ? Attributes.user(pods.template()) : user;
            model = model == null ? NodeRecord.modelIn(spec.path("nodeSelector")) : model;
        }
        return new Workload(
                ref,
                object.path("apiVersion").asText(kind.api().usualApiVersion()).intern(),
                owner,
                OwnerLabels.ownerOf(ref, owner, labels),
                JobKey.of(object),
                kind.serving() == null ? Map.of() : Attributes.labels(object),
                user,
                Attributes.time(object.at("/metadata/creationTimestamp")),
                each,
                total.equals(each) ? each : total,
                List.copyOf(containers),
                model,
                Attributes.shared(
                        kind.api() == ApiKind.VOLCANO_JOB
                                ? object.at("/spec/queue")
                                : labels.path("kueue.x-k8s.io/queue-name")),
                kind.progress().apply(object),
                kind.api() == ApiKind.KSERVE ? revisions(object) : null);
    }

    private static Revisions revisions(JsonNode object) {
        JsonNode status = object.at("/status/components/predictor");
        String latest = Attributes.text(status.path("latestCreatedRevision"));
        return new Revisions(
                latest == null ? null : suffix(latest),
                Attributes.text(object.at("/status/url")),
                status.path("traffic")
                        .valueStream()
                        .map(share -> new Share(
                                suffix(share.path("revisionName").asText()),
                                share.path("percent").asInt()))
                        .toList());
    }

    /** KServe numbers its revisions with five digits. */
    private static String suffix(String revision) {
        return revision.substring(Math.max(0, revision.length() - 5));
    }
}
