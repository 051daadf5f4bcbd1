package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.serving.Container;
import dev.pcmconsole.model.serving.Share;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a Deployment, a LeaderWorkerSet or a KServe InferenceService.
 *
 * @param total the limits of all its desired pods
 * @param trouble why it lacks instances, in the server's words
 * @param unavailableSince since when the server has reported it as not available
 */
public record Workload(
        Ref ref,
        JobKey job,
        Map<String, String> labels,
        @Nullable String user,
        @Nullable Instant created,
        long desired,
        long available,
        Amounts total,
        List<Container> containers,
        @Nullable String trouble,
        @Nullable Instant unavailableSince,
        @Nullable Revisions revisions) {

    /** What KServe reports of a service. */
    public record Revisions(
            @Nullable String latest, @Nullable String url, List<Share> traffic) {}

    public static @Nullable Workload deployment(JsonNode object) {
        JsonNode template = object.at("/spec/template");
        long desired = object.at("/spec/replicas").asLong(1);
        JsonNode failure = Attributes.condition(object, "ReplicaFailure");
        JsonNode progress = Attributes.condition(object, "Progressing");
        String trouble = Attributes.is(failure, "True")
                ? Attributes.words(failure)
                : Attributes.is(progress, "False") ? Attributes.words(progress) : null;
        return of(
                ApiKind.DEPLOYMENT,
                object,
                template,
                new Size(
                        desired,
                        object.at("/status/availableReplicas").asLong(),
                        limits(template).times((double) desired)),
                containers(template.at("/spec/containers")),
                trouble,
                null);
    }

    public static @Nullable Workload leaderWorkerSet(JsonNode object) {
        JsonNode group = object.at("/spec/leaderWorkerTemplate");
        JsonNode worker = group.path("workerTemplate");
        JsonNode leader = group.has("leaderTemplate") ? group.path("leaderTemplate") : worker;
        long desired = object.at("/spec/replicas").asLong(1);
        Amounts one = limits(leader)
                .plus(limits(worker).times(Math.max(0, group.path("size").asInt(1) - 1)));
        List<Container> containers = Stream.of(leader, worker)
                .flatMap(template -> containers(template.at("/spec/containers")).stream())
                .distinct()
                .toList();
        return of(
                ApiKind.LEADER_WORKER_SET,
                object,
                leader,
                new Size(desired, object.at("/status/readyReplicas").asLong(), one.times((double) desired)),
                containers,
                null,
                null);
    }

    /** Its Deployments hold its counts and limits. */
    public static @Nullable Workload inferenceService(JsonNode object) {
        JsonNode predictor = object.at("/spec/predictor");
        JsonNode status = object.at("/status/components/predictor");
        List<Share> traffic = status.path("traffic")
                .valueStream()
                .map(share -> new Share(
                        suffix(share.path("revisionName").asText()),
                        share.path("percent").asInt()))
                .toList();
        String latest = Attributes.text(status.path("latestCreatedRevision"));
        List<Container> containers = predictor.has("model")
                ? List.of(new Container("model", Attributes.text(predictor.at("/model/image"))))
                : containers(predictor.path("containers"));
        JsonNode ready = Attributes.condition(object, "Ready");
        return of(
                ApiKind.KSERVE,
                object,
                object,
                new Size(0, 0, Amounts.NONE),
                containers,
                Attributes.is(ready, "True") ? null : Attributes.words(ready),
                new Revisions(
                        latest == null ? null : suffix(latest), Attributes.text(object.at("/status/url")), traffic));
    }

    private record Size(long desired, long available, Amounts total) {}

    private static @Nullable Workload of(
            ApiKind kind,
            JsonNode object,
            JsonNode template,
            Size size,
            List<Container> containers,
            @Nullable String trouble,
            @Nullable Revisions revisions) {
        JobKey job = JobKey.of(object);
        if (job == null) {
            return null;
        }
        String user = Attributes.user(object);
        JsonNode available = Attributes.condition(object, kind == ApiKind.KSERVE ? "Ready" : "Available");
        return new Workload(
                Ref.of(kind, object),
                job,
                Attributes.labels(object),
                user == null ? Attributes.user(template) : user,
                Attributes.time(object.at("/metadata/creationTimestamp")),
                size.desired,
                size.available,
                size.total,
                containers,
                trouble,
                Attributes.is(available, "False") ? Attributes.time(available.path("lastTransitionTime")) : null,
                revisions);
    }

    private static Amounts limits(JsonNode template) {
        return Amounts.limits(template.path("spec"));
    }

    private static List<Container> containers(JsonNode list) {
        return list.valueStream()
                .map(container -> new Container(
                        container.path("name").asText().intern(), Attributes.shared(container.path("image"))))
                .toList();
    }

    /** KServe numbers its revisions with five digits. */
    private static String suffix(String revision) {
        return revision.substring(Math.max(0, revision.length() - 5));
    }
}
