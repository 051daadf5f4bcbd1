package dev.pcmconsole.services.pcmrest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.ai.Amount;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.Resource;
import dev.pcmconsole.model.ai.Usage;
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
final class Specs {
    private static final Duration REST = Duration.ofSeconds(30);

    /** {@code heard} is when the cluster last answered the coordinator. */
    record Spec(
            List<Resource> resources,
            @Nullable String failure,
            @Nullable Instant heard) {}

    private final RestApi api;
    private Map<String, Spec> specs = Map.of();
    private List<String> asked = List.of();
    private @Nullable Instant readAt;

    Specs(RestApi api) {
        this.api = api;
    }

    /** Later servers demand a type, and earlier ones overlook it. */
    static Ask query(List<String> clusterIds) {
        ObjectNode body = Wire.object().put("type", "Train");
        clusterIds.forEach(body.putArray("clusterIDs")::add);
        return Route.RESOURCES.body(body);
    }

    void read(Collection<Cluster> clusters) throws SourceException {
        List<String> ids = clusters.stream().map(Cluster::id).toList();
        if (ids.isEmpty() || (ids.equals(asked) && !api.passed(REST, readAt))) {
            return;
        }
        readAt = null;
        Map<String, Spec> fresh = new HashMap<>();
        for (JsonNode record : Wire.list(api.read(query(ids)))) {
            String id = Wire.firstOf(Wire.id(record, "clusterID"), Wire.id(record, "clusterId"));
            String failure = Wire.remark(record, "msg", api.secrets());
            Instant heard =
                    failure == null ? api.now() : of(id).map(Spec::heard).orElse(null);
            fresh.put(
                    id,
                    new Spec(
                            Wire.list(record.path("resources")).stream()
                                    .flatMap(Specs::resource)
                                    .toList(),
                            failure,
                            heard));
        }
        specs = fresh;
        asked = ids;
        readAt = api.now();
    }

    void expire() {
        readAt = null;
    }

    Optional<Spec> of(String clusterId) {
        return Optional.ofNullable(specs.get(clusterId));
    }

    private static Stream<Resource> resource(JsonNode entry) {
        List<Usage> base = Wire.list(entry.path("baseResources")).stream()
                .flatMap(Specs::usage)
                .toList();
        return usage(entry.has("resource") ? entry.get("resource") : entry).map(usage -> new Resource(usage, base));
    }

    private static Stream<Usage> usage(JsonNode usage) {
        String type = Wire.text(usage, "type");
        return type.isEmpty()
                ? Stream.empty()
                : Stream.of(new Usage(
                        type, Wire.text(usage, "name"), amount(usage.path("total")), amount(usage.path("available"))));
    }

    private static @Nullable Amount amount(JsonNode figure) {
        Double value = Wire.number(figure.path("value"));
        return value == null ? null : new Amount(value, Wire.text(figure, "unit"));
    }
}
