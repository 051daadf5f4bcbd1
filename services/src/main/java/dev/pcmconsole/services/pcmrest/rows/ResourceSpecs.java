package dev.pcmconsole.services.pcmrest.rows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ai.Amount;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.JobSize;
import dev.pcmconsole.model.ai.Resource;
import dev.pcmconsole.model.ai.Usage;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.Refused;
import dev.pcmconsole.services.pcmrest.api.RestApi;
import dev.pcmconsole.services.pcmrest.api.Round;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.api.RouteRequest;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
            List<JobSize> sizes,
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
    public static RouteRequest query(List<String> clusterIds, JobSize.Purpose purpose) {
        ObjectNode body = JsonFields.object().put("type", purpose == JobSize.Purpose.TRAINING ? "Train" : "Inference");
        clusterIds.forEach(body.putArray("clusterIDs")::add);
        return Route.RESOURCES.body(body);
    }

    public void read(Collection<Cluster> clusters, Round round) throws SourceException {
        List<String> ids = clusters.stream().map(Cluster::id).toList();
        if (ids.isEmpty() || (ids.equals(asked) && !api.passed(READ_EVERY, readAt))) {
            return;
        }
        readAt = null;
        Map<String, JsonNode> training = ask(ids, JobSize.Purpose.TRAINING);
        Map<String, JsonNode> inference = askForInference(training, round);
        Map<String, Spec> fresh = new HashMap<>();
        training.forEach((id, record) ->
                fresh.put(id, spec(id, record, inference.getOrDefault(id, MissingNode.getInstance()))));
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

    private Map<String, JsonNode> ask(List<String> ids, JobSize.Purpose purpose) throws SourceException {
        Map<String, JsonNode> records = new LinkedHashMap<>();
        for (JsonNode record : JsonFields.list(api.read(query(ids, purpose)))) {
            records.put(
                    JsonFields.firstOf(JsonFields.id(record, "clusterID"), JsonFields.id(record, "clusterId")), record);
        }
        return records;
    }

    /** A cluster that tells only its capacity, or that did not answer, has no second list to give. */
    private Map<String, JsonNode> askForInference(Map<String, JsonNode> training, Round round) {
        List<String> ids = training.entrySet().stream()
                .filter(cluster -> JsonFields.text(cluster.getValue(), "msg").isEmpty()
                        && (entries(cluster.getValue()).anyMatch(ResourceSpecs::isSize)
                                || entries(cluster.getValue()).noneMatch(ResourceSpecs::isHardware)))
                .map(Map.Entry::getKey)
                .toList();
        try {
            return ids.isEmpty() ? Map.of() : ask(ids, JobSize.Purpose.INFERENCE);
        } catch (Refused noSuchType) {
            return Map.of();
        } catch (SourceException e) {
            round.problem(Message.of("rest.sizes.noInference", e.reason()));
            return Map.of();
        }
    }

    private Spec spec(String id, JsonNode training, JsonNode inference) {
        String failure = JsonFields.remark(training, "msg", api.secrets());
        return new Spec(
                entries(training)
                        .filter(entry -> !isSize(entry))
                        .flatMap(ResourceSpecs::main)
                        .map(usage -> new Resource(usage, List.of()))
                        .toList(),
                Stream.concat(sizes(training, JobSize.Purpose.TRAINING), sizes(inference, JobSize.Purpose.INFERENCE))
                        .distinct()
                        .toList(),
                failure,
                failure == null ? api.now() : of(id).map(Spec::heard).orElse(null));
    }

    private static Stream<JobSize> sizes(JsonNode record, JobSize.Purpose purpose) {
        return entries(record)
                .filter(ResourceSpecs::isSize)
                .map(entry -> new JobSize(
                        purpose,
                        Stream.concat(
                                        main(entry),
                                        JsonFields.list(entry.path("baseResources")).stream()
                                                .flatMap(ResourceSpecs::usage))
                                .toList()));
    }

    private static Stream<JsonNode> entries(JsonNode record) {
        return JsonFields.list(record.path("resources")).stream();
    }

    private static boolean isNested(JsonNode entry) {
        return entry.has("resource") || !entry.path("baseResources").isEmpty();
    }

    private static boolean isSize(JsonNode entry) {
        return isNested(entry) && isHardware(entry);
    }

    /** A rate or a balance is the cluster's own, in either form. */
    private static boolean isHardware(JsonNode entry) {
        return main(entry).anyMatch(usage -> usage.kind() != Usage.Kind.RATE && usage.kind() != Usage.Kind.BALANCE);
    }

    private static Stream<Usage> main(JsonNode entry) {
        return usage(entry.has("resource") ? entry.get("resource") : entry);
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
