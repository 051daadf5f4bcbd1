package dev.pcmconsole.services.pcmrest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.services.pcm.WireTimes;
import dev.pcmconsole.services.source.SourceException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The inference instances as last read, shown as serving jobs. */
final class Instances {
    private final RestApi api;
    private final Directory directory;
    private final ZoneId zone;
    private volatile Map<String, JsonNode> records = Map.of();

    Instances(RestApi api, Directory directory, ZoneId zone) {
        this.api = api;
        this.directory = directory;
        this.zone = zone;
    }

    void read(Round round) throws SourceException {
        records = fetch(round);
    }

    Optional<JsonNode> record(String id) {
        return Optional.ofNullable(records.get(id));
    }

    /** As the server has it now. */
    Optional<JsonNode> fresh(String id) throws SourceException {
        return Optional.ofNullable(fetch(new Round()).get(id));
    }

    List<ServingJob> rows(Round round) {
        return records.values().stream().map(record -> row(record, round)).toList();
    }

    /** The status is the back end's own word. */
    static ServingHealth health(JsonNode record) {
        return switch (Names.lower(Wire.text(record, "status"))) {
            case "running" -> ServingHealth.READY;
            case "stopped" -> ServingHealth.STOPPED;
            case "deploying", "pending", "waiting", "starting" -> ServingHealth.STARTING;
            case "failed", "error" -> ServingHealth.NOT_READY;
            default -> ServingHealth.UNKNOWN;
        };
    }

    /** Later servers list groups of instances. An empty group may have lost its list, but has no cluster either. */
    private Map<String, JsonNode> fetch(Round round) throws SourceException {
        Map<String, JsonNode> found = new LinkedHashMap<>();
        for (JsonNode item : Pages.all(api, Route.INSTANCES.with())) {
            boolean group = item.has("instances") || !(item.has("clusterId") || item.has("instanceId"));
            for (JsonNode record : group ? Wire.list(item.path("instances")) : List.of(item)) {
                if (Wire.id(record, "id").isEmpty()) {
                    round.skip(Route.INSTANCES, "id");
                } else {
                    round.putFirst(Route.INSTANCES, found, Wire.id(record, "id"), record);
                }
            }
        }
        return found;
    }

    private ServingJob row(JsonNode record, Round round) {
        String id = Wire.id(record, "id");
        String cluster = Wire.id(record, "clusterId");
        String model = Wire.text(record, "modelName");
        ServingHealth health = health(record);
        boolean known = health != ServingHealth.UNKNOWN;
        return ServingJob.of(
                        "inference/" + id,
                        id,
                        Wire.firstOf(Wire.text(record, "instanceName"), model, id),
                        ServingType.INFERENCE)
                .participant(cluster.isEmpty() ? null : directory.ref(cluster, Wire.text(record, "clusterName")))
                .model(Names.blankToNull(model))
                .created(WireTimes.instant(Wire.text(record, "createTime"), zone))
                .desired(known ? Long.valueOf(health == ServingHealth.STOPPED ? 0 : 1) : null)
                .available(known ? Long.valueOf(health == ServingHealth.READY ? 1 : 0) : null)
                .health(health)
                .rawState(Names.blankToNull(Wire.text(record, "status")))
                .belowDesiredSince(
                        health.belowDesired() ? WireTimes.instant(Wire.text(record, "updateTime"), zone) : null)
                .labels(Stream.of("modelType", "inferCard", "adapterName")
                        .filter(key -> !Wire.text(record, key).isEmpty())
                        .collect(Collectors.toMap(key -> key, key -> Wire.text(record, key))))
                .origins(round.origin(directory.source(), id, Route.INSTANCES))
                .build();
    }
}
