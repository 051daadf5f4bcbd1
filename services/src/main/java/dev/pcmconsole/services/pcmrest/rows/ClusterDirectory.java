package dev.pcmconsole.services.pcmrest.rows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.ai.Adapter;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.ClusterActions;
import dev.pcmconsole.model.ai.ClusterBuilder;
import dev.pcmconsole.model.ai.ClusterField;
import dev.pcmconsole.model.ai.ListedAdapter;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.Pages;
import dev.pcmconsole.services.pcmrest.api.RestApi;
import dev.pcmconsole.services.pcmrest.api.Round;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.source.SourceException;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The adapters and their clusters, as last read. The polling thread replaces them, and any thread may read them. */
public final class ClusterDirectory {
    private final String source;
    private final RestApi api;
    private final Map<String, String> sameAs;
    private volatile Map<String, ListedAdapter> adapters = Map.of();
    private volatile Map<String, Cluster> clusters = Map.of();

    public ClusterDirectory(String source, RestApi api, Map<String, String> sameAs) {
        this.source = source;
        this.api = api;
        this.sameAs = sameAs;
    }

    public void read(Round round) throws SourceException {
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

    public List<Adapter> adapters() {
        return adapters.values().stream().map(ListedAdapter::adapter).toList();
    }

    public List<ListedAdapter> adapterRows(Round round) {
        Route weakest = round.failed(Route.CLUSTERS) ? Route.CLUSTERS : Route.ADAPTERS;
        return adapters.values().stream()
                .map(row -> new ListedAdapter(
                        row.adapter(),
                        row.server(),
                        row.version(),
                        clusters().stream()
                                .filter(cluster -> cluster.adapter()
                                        .id()
                                        .equals(row.adapter().id()))
                                .map(cluster -> ref(cluster.id(), ""))
                                .toList(),
                        round.origin(source, row.adapter().id(), weakest)))
                .toList();
    }

    public Collection<Cluster> clusters() {
        return clusters.values();
    }

    public Optional<Cluster> cluster(String id) {
        return Optional.ofNullable(clusters.get(id));
    }

    /** Tasks and queues may name a cluster that is no longer listed. */
    public ParticipantRef ref(String clusterId, String otherwise) {
        return ParticipantRef.ofCoordinator(
                source,
                clusterId,
                JsonFields.firstOf(
                        cluster(clusterId).map(ClusterDirectory::nameOf).orElse(""), otherwise, clusterId));
    }

    private static String nameOf(Cluster cluster) {
        return JsonFields.firstOf(cluster.field(ClusterField.NICKNAME), cluster.field(ClusterField.NAME));
    }

    private static <T> Map<String, T> byId(
            Route route, List<JsonNode> records, Function<JsonNode, T> read, Round round) {
        Map<String, T> found = new LinkedHashMap<>();
        for (JsonNode record : records) {
            if (JsonFields.id(record, "id").isEmpty()) {
                round.skip(route, "id");
            } else {
                round.putFirst(route, found, JsonFields.id(record, "id"), read.apply(record));
            }
        }
        return found;
    }

    private ListedAdapter adapter(JsonNode record) {
        String id = JsonFields.id(record, "id");
        Adapter adapter = new Adapter(
                source,
                id,
                JsonFields.firstOf(JsonFields.text(record, "nickname"), JsonFields.text(record, "name"), id),
                JsonFields.adapterType(JsonFields.text(record, "type")));
        return new ListedAdapter(
                adapter,
                Names.blankToNull(ClusterActions.bareAddress(JsonFields.text(record, "server"))),
                Names.blankToNull(JsonFields.text(record, "version")),
                List.of(),
                List.of());
    }

    private Cluster cluster(JsonNode record) {
        Map<ClusterField, String> fields = new EnumMap<>(ClusterField.class);
        for (ClusterField field : ClusterField.values()) {
            String value = JsonFields.text(record, field.key());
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
        String adapterId = JsonFields.id(record, "adapterId");
        return ClusterBuilder.builder()
                .id(JsonFields.id(record, "id"))
                .adapter(Optional.ofNullable(adapters.get(adapterId))
                        .map(ListedAdapter::adapter)
                        .orElseGet(() -> new Adapter(source, adapterId, adapterId, ParticipantType.UNKNOWN)))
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
