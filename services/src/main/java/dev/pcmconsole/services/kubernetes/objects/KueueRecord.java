package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a ClusterQueue, or of a Cohort, which has quota in the same form.
 *
 * @param cohort the cohort that it belongs to
 * @param closed why it admits nothing, in the server's word; null while it is open
 * @param words what its status says about that
 */
public record KueueRecord(
        Ref ref,
        @Nullable String cohort,
        Map<Flavored, Allowance> quota,
        @Nullable String closed,
        @Nullable String words,
        long pending,
        long admitted) {

    /** A resource of one flavor, which is often a model of card. */
    public record Flavored(String flavor, String resource) {
        public boolean cards() {
            return GpuResource.of(resource) == GpuResource.CARDS;
        }
    }

    /**
     * A limit that is not set is infinite.
     *
     * @param used includes {@code borrowed}
     * @param reserved what is used, and what is set aside for work that awaits its admission checks
     */
    public record Allowance(
            double nominal, double borrowingLimit, double lendingLimit, double used, double borrowed, double reserved) {
        public static final Allowance NONE =
                new Allowance(0, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, 0, 0, 0);
    }

    /** What is kept of a LocalQueue: a namespace's way into a ClusterQueue. */
    public record Local(Ref ref, String clusterQueue) {
        public static Local of(JsonNode queue) {
            return new Local(
                    Ref.of(ApiKind.LOCAL_QUEUE, queue),
                    queue.at("/spec/clusterQueue").asText().intern());
        }
    }

    public static KueueRecord of(ApiKind kind, JsonNode object) {
        JsonNode spec = object.path("spec");
        JsonNode status = object.path("status");
        Map<Flavored, JsonNode> used = byResource(status.path("flavorsUsage").valueStream());
        Map<Flavored, JsonNode> reserved =
                byResource(status.path("flavorsReservation").valueStream());
        Map<Flavored, Allowance> quota = new LinkedHashMap<>();
        byResource(spec.path("resourceGroups")
                        .valueStream()
                        .flatMap(group -> group.path("flavors").valueStream()))
                .forEach((key, limits) -> {
                    JsonNode use = used.getOrDefault(key, MissingNode.getInstance());
                    quota.put(
                            key,
                            new Allowance(
                                    Attributes.quantity(limits.path("nominalQuota")),
                                    limit(limits.path("borrowingLimit")),
                                    limit(limits.path("lendingLimit")),
                                    Attributes.quantity(use.path("total")),
                                    Attributes.quantity(use.path("borrowed")),
                                    Attributes.quantity(
                                            reserved.getOrDefault(key, use).path("total"))));
                });
        JsonNode active = Attributes.condition(object, "Active");
        String policy = spec.path("stopPolicy").asText();
        // The policy is read too, since it holds from the moment at which it is set.
        String closed = policy.startsWith("Hold")
                ? policy
                : Attributes.is(active, "False") ? active.path("reason").asText("Inactive") : null;
        return new KueueRecord(
                Ref.of(kind, object),
                Stream.of("cohortName", "cohort", "parentName")
                        .map(field -> Attributes.text(spec.path(field)))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null),
                Collections.unmodifiableMap(quota),
                closed,
                Attributes.is(active, "False") ? Attributes.words(active) : null,
                status.path("pendingWorkloads").asLong(),
                status.path("admittedWorkloads").asLong());
    }

    private static Map<Flavored, JsonNode> byResource(Stream<JsonNode> flavors) {
        Map<Flavored, JsonNode> found = new LinkedHashMap<>();
        flavors.forEach(flavor -> flavor.path("resources")
                .forEach(resource -> found.put(
                        new Flavored(
                                flavor.path("name").asText(),
                                resource.path("name").asText()),
                        resource)));
        return found;
    }

    private static double limit(JsonNode quantity) {
        return Attributes.text(quantity) == null ? Double.POSITIVE_INFINITY : Attributes.quantity(quantity);
    }
}
