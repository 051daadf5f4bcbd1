package dev.pcmconsole.services.pcmrest.rows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.services.pcm.WireTimes;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.Pages;
import dev.pcmconsole.services.pcmrest.api.RestApi;
import dev.pcmconsole.services.pcmrest.api.Round;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.source.SourceException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The inference instances as last read, shown as serving jobs. */
public final class Instances {
    private final RestApi api;
    private final ClusterDirectory directory;
    private final ZoneId zone;
    private volatile Map<String, JsonNode> records = Map.of();

    public Instances(RestApi api, ClusterDirectory directory, ZoneId zone) {
        this.api = api;
        this.directory = directory;
        this.zone = zone;
    }

    public void read(Round round) throws SourceException {
        records = fetch(round);
    }

    public Optional<JsonNode> record(String id) {
        return Optional.ofNullable(records.get(id));
    }

    /** As the server has it now. */
    public Optional<JsonNode> fresh(String id) throws SourceException {
        return Optional.ofNullable(fetch(new Round()).get(id));
    }

    public List<ServingJob> rows(Round round) {
        return records.values().stream().map(record -> row(record, round)).toList();
    }

    /** The status is whatever word the cluster uses, so the spellings vary. */
    public static ServingHealth health(JsonNode record) {
        return switch (Names.lower(JsonFields.text(record, "status"))) {
            case "running" -> ServingHealth.READY;
            case "stopped" -> ServingHealth.STOPPED;
            case "deploying", "pending", "waiting", "starting" -> ServingHealth.STARTING;
            case "failed", "error" -> ServingHealth.NOT_READY;
            default -> ServingHealth.UNKNOWN;
        };
    }

    /** Later servers list groups of instances. An empty group may lack its list, and is then known by naming no cluster. */
    private Map<String, JsonNode> fetch(Round round) throws SourceException {
        Map<String, JsonNode> found = new LinkedHashMap<>();
        for (JsonNode item : Pages.all(api, Route.INSTANCES.with())) {
            boolean group = item.has("instances") || !(item.has("clusterId") || item.has("instanceId"));
            for (JsonNode record : group ? JsonFields.list(item.path("instances")) : List.of(item)) {
                if (JsonFields.id(record, "id").isEmpty()) {
                    round.skip(Route.INSTANCES, "id");
                } else {
                    round.putFirst(Route.INSTANCES, found, JsonFields.id(record, "id"), record);
                }
            }
        }
        return found;
    }

    private ServingJob row(JsonNode record, Round round) {
        String id = JsonFields.id(record, "id");
        String cluster = JsonFields.id(record, "clusterId");
        String model = JsonFields.text(record, "modelName");
        ServingHealth health = health(record);
        boolean known = health != ServingHealth.UNKNOWN;
        return ServingJob.of(
                        "inference/" + id,
                        id,
                        JsonFields.firstOf(JsonFields.text(record, "instanceName"), model, id),
                        ServingType.INFERENCE)
                .participant(cluster.isEmpty() ? null : directory.ref(cluster, JsonFields.text(record, "clusterName")))
                .model(Names.blankToNull(model))
                .created(WireTimes.instant(JsonFields.text(record, "createTime"), zone))
                .desired(known ? Long.valueOf(health == ServingHealth.STOPPED ? 0 : 1) : null)
                .available(known ? Long.valueOf(health == ServingHealth.READY ? 1 : 0) : null)
                .health(health)
                .rawState(Names.blankToNull(JsonFields.text(record, "status")))
                .belowDesiredSince(
                        health.belowDesired() ? WireTimes.instant(JsonFields.text(record, "updateTime"), zone) : null)
                .labels(Stream.of("modelType", "inferCard", "adapterName")
                        .filter(key -> !JsonFields.text(record, key).isEmpty())
                        .collect(Collectors.toMap(key -> key, key -> JsonFields.text(record, key))))
                .origins(round.origin(directory.source(), id, Route.INSTANCES))
                .build();
    }
}
