package dev.pcmconsole.services.pcmrest.rows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.ai.Amount;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.Resource;
import dev.pcmconsole.model.ai.Usage;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.RestApi;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.api.RouteRequest;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each cluster's resource spec. A query makes the coordinator call every cluster, so it is made sparingly. */
public final class ResourceSpecs {
    private static final Duration READ_EVERY = Duration.ofSeconds(30);

    /** {@code heard} is when the cluster last answered the coordinator. */
    record Spec(
            List<Resource> resources,
            @Nullable String failure,
            @Nullable Instant heard) {}

    private final RestApi api;
    private Map<String, Spec> specs = Map.of();
    private List<String> asked = List.of();
    private @Nullable Instant readAt;

    public ResourceSpecs(RestApi api) {
        this.api = api;
    }

    /** Later servers demand a type, and earlier ones overlook it. */
    public static RouteRequest query(List<String> clusterIds) {
        ObjectNode body = JsonFields.object().put("type", "Train");
        clusterIds.forEach(body.putArray("clusterIDs")::add);
        return Route.RESOURCES.body(body);
    }

    public void read(Collection<Cluster> clusters) throws SourceException {
        List<String> ids = clusters.stream().map(Cluster::id).toList();
        if (ids.isEmpty() || (ids.equals(asked) && !api.passed(READ_EVERY, readAt))) {
            return;
        }
        readAt = null;
        Map<String, Spec> fresh = new HashMap<>();
        for (JsonNode record : JsonFields.list(api.read(query(ids)))) {
            String id = JsonFields.firstOf(JsonFields.id(record, "clusterID"), JsonFields.id(record, "clusterId"));
            String failure = JsonFields.remark(record, "msg", api.secrets());
            Instant heard =
                    failure == null ? api.now() : of(id).map(Spec::heard).orElse(null);
            fresh.put(
                    id,
                    new Spec(
                            JsonFields.list(record.path("resources")).stream()
                                    .flatMap(ResourceSpecs::resource)
                                    .toList(),
                            failure,
                            heard));
        }
        specs = fresh;
        asked = ids;
        readAt = api.now();
    }

    public void expire() {
        readAt = null;
    }

    Optional<Spec> of(String clusterId) {
        return Optional.ofNullable(specs.get(clusterId));
    }

    private static Stream<Resource> resource(JsonNode entry) {
        List<Usage> base = JsonFields.list(entry.path("baseResources")).stream()
                .flatMap(ResourceSpecs::usage)
                .toList();
        return usage(entry.has("resource") ? entry.get("resource") : entry).map(usage -> new Resource(usage, base));
    }

    private static Stream<Usage> usage(JsonNode usage) {
        String type = JsonFields.text(usage, "type");
        return type.isEmpty()
                ? Stream.empty()
                : Stream.of(new Usage(
                        type,
                        JsonFields.text(usage, "name"),
                        amount(usage.path("total")),
                        amount(usage.path("available"))));
    }

    private static @Nullable Amount amount(JsonNode figure) {
        Double value = JsonFields.number(figure.path("value"));
        return value == null ? null : new Amount(value, JsonFields.text(figure, "unit"));
    }
}
