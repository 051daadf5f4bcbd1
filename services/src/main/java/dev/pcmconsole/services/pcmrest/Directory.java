package dev.pcmconsole.services.pcmrest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.ai.Adapter;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.ClusterActions;
import dev.pcmconsole.model.ai.ClusterBuilder;
import dev.pcmconsole.model.ai.ClusterField;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.services.source.SourceException;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The adapters and their clusters, as last read. One thread reads, and any may look. */
final class Directory {
    private final String source;
    private final RestApi api;
    private final Map<String, String> sameAs;
    private volatile Map<String, Adapter> adapters = Map.of();
    private volatile Map<String, Cluster> clusters = Map.of();

    Directory(String source, RestApi api, Map<String, String> sameAs) {
        this.source = source;
        this.api = api;
        this.sameAs = sameAs;
    }

    void read(Round round) throws SourceException {
        round.read(
                Route.ADAPTERS,
                () -> adapters = byId(Route.ADAPTERS, Pages.all(api, Route.ADAPTERS.with()), this::adapter, round));
        round.read(
                Route.CLUSTERS,
                () -> clusters =
                        paired(byId(Route.CLUSTERS, new ClusterRecords(api).all(), this::cluster, round), round));
    }

    String source() {
        return source;
    }

    List<Adapter> adapters() {
        return List.copyOf(adapters.values());
    }

    Collection<Cluster> clusters() {
        return clusters.values();
    }

    Optional<Cluster> cluster(String id) {
        return Optional.ofNullable(clusters.get(id));
    }

    /** Tasks and queues may name a cluster that is no longer listed. */
    ParticipantRef ref(String clusterId, String otherwise) {
        return ParticipantRef.ofCoordinator(
                source,
                clusterId,
                Wire.firstOf(cluster(clusterId).map(Directory::nameOf).orElse(""), otherwise, clusterId));
    }

    private static String nameOf(Cluster cluster) {
        return Wire.firstOf(cluster.field(ClusterField.NICKNAME), cluster.field(ClusterField.NAME));
    }

    private static <T> Map<String, T> byId(
            Route route, List<JsonNode> records, Function<JsonNode, T> read, Round round) {
        Map<String, T> found = new LinkedHashMap<>();
        for (JsonNode record : records) {
            if (Wire.id(record, "id").isEmpty()) {
                round.skip(route, "id");
            } else {
                round.putFirst(route, found, Wire.id(record, "id"), read.apply(record));
            }
        }
        return found;
    }

    private Adapter adapter(JsonNode record) {
        String id = Wire.id(record, "id");
        return new Adapter(
                source,
                id,
                Wire.firstOf(Wire.text(record, "nickname"), Wire.text(record, "name"), id),
                Wire.adapterType(Wire.text(record, "type")));
    }

    private Cluster cluster(JsonNode record) {
        Map<ClusterField, String> fields = new EnumMap<>(ClusterField.class);
        for (ClusterField field : ClusterField.values()) {
            String value = Wire.text(record, field.key());
            if (!field.secret() && !value.isEmpty()) {
                fields.put(
                        field,
                        switch (field) {
                            case SERVER, MONITOR_SERVER -> ClusterActions.bareAddress(value);
                            case DESCRIPTION -> api.secrets().text(value);
                            default -> value;
                        });
            }
        }
        String adapterId = Wire.id(record, "adapterId");
        return ClusterBuilder.builder()
                .id(Wire.id(record, "id"))
                .adapter(adapters.getOrDefault(
                        adapterId, new Adapter(source, adapterId, adapterId, ParticipantType.UNKNOWN)))
                .fields(fields)
                .hasToken(ClusterRecords.isFilled(record.path("token")))
                .build();
    }

    private Map<String, Cluster> paired(Map<String, Cluster> found, Round round) {
        sameAs.forEach((ours, theirs) -> {
            List<Cluster> fits = found.values().stream()
                    .filter(cluster ->
                            cluster.id().equals(ours) || nameOf(cluster).equalsIgnoreCase(ours))
                    .toList();
            if (fits.size() == 1) {
                found.put(
                        fits.get(0).id(),
                        ClusterBuilder.builder(fits.get(0)).sameAs(theirs).build());
            } else {
                round.problem(Message.of("rest.sameAs.noCluster", ours, fits.size()));
            }
        });
        return found;
    }
}
