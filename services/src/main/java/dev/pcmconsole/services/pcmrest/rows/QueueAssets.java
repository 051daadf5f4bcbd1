package dev.pcmconsole.services.pcmrest.rows;

import static dev.pcmconsole.services.pcm.WireValues.count;
import static dev.pcmconsole.services.pcm.WireValues.limit;
import static dev.pcmconsole.services.pcm.WireValues.pool;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueBuilder;
import dev.pcmconsole.model.site.QueueKind;
import dev.pcmconsole.model.site.QueueLimitsBuilder;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.site.TenantBuilder;
import dev.pcmconsole.services.pcm.WireTimes;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.RestApi;
import dev.pcmconsole.services.pcmrest.api.Round;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.source.SourceException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The HPC queues as last read, and the tenants that they name. Every figure arrives as free text. */
public final class QueueAssets {
    private static final Pattern COMMA_OUTSIDE_BRACKETS = Pattern.compile(",(?![^\\[\\]]{0,1000}])");

    private final RestApi api;
    private final ClusterDirectory directory;
    private volatile Map<String, JsonNode> assets = Map.of();

    public QueueAssets(RestApi api, ClusterDirectory directory) {
        this.api = api;
        this.directory = directory;
    }

    public void read(Round round) throws SourceException {
        JsonNode payload = api.read(Route.QUEUES.with());
        Map<String, JsonNode> fresh = new LinkedHashMap<>();
        for (JsonNode asset : JsonFields.list(payload.isArray() ? payload : payload.path("queueAssets"))) {
            if (owner(asset).isEmpty() || name(asset).isEmpty()) {
                round.skip(Route.QUEUES, name(asset).isEmpty() ? "queueName" : "participantId");
            } else {
                round.putFirst(Route.QUEUES, fresh, owner(asset) + "/" + name(asset), asset);
            }
        }
        assets = fresh;
    }

    public Optional<JsonNode> record(String ref) {
        return Optional.ofNullable(assets.get(ref));
    }

    List<String> owners() {
        return assets.values().stream().map(QueueAssets::owner).distinct().toList();
    }

    /** The tenant that the cluster's queues name, or null unless they name exactly one. */
    @Nullable
    String tenantOf(String clusterId) {
        List<String> tenants = tenantNames(
                assets.values().stream().filter(asset -> owner(asset).equals(clusterId)));
        return tenants.size() == 1 ? tenants.get(0) : null;
    }

    public List<Tenant> tenants(Round round) {
        return tenantNames(assets.values().stream()).stream()
                .map(name -> TenantBuilder.builder()
                        .id(name)
                        .name(name)
                        .origins(round.origin(directory.source(), name, Route.QUEUES))
                        .build())
                .toList();
    }

    public List<Queue> rows(Round round) {
        return assets.entrySet().stream()
                .map(entry -> row(entry.getValue())
                        .origins(round.origin(directory.source(), entry.getKey(), Route.QUEUES))
                        .build())
                .toList();
    }

    private QueueBuilder row(JsonNode asset) {
        UnaryOperator<String> field = key -> JsonFields.text(asset, key);
        return Queue.named(directory.ref(owner(asset), ""), name(asset))
                .kind(QueueKind.COORDINATOR)
                .nodes(pool(count(field.apply("queNodes")), count(field.apply("queFreeNodes"))))
                .cpus(pool(count(field.apply("queNcpus")), count(field.apply("queFreeNcpus"))))
                .gpus(pool(count(field.apply("queMaxNgpus")), null))
                .dcus(count(field.apply("queMaxNdcus")))
                .limits(QueueLimitsBuilder.builder()
                        .wallSeconds(WireTimes.wallTime(field.apply("queMaxWalltime")))
                        .minNodes(count(field.apply("queMinNodect")))
                        .maxNodes(limit(field.apply("queMaxNodect")))
                        .minCpus(count(field.apply("queMinNcpus")))
                        .maxCpusPerUser(limit(field.apply("queMaxNcpus")))
                        .maxCpusPerNode(limit(JsonFields.firstOf(field.apply("queMaxPPN"), field.apply("queMaxPpn"))))
                        .maxGpusPerJob(limit(field.apply("queMaxGpuPN")))
                        .maxDcusPerJob(limit(field.apply("queMaxDcuPN")))
                        .build())
                .chargeRate(Names.blankToNull(field.apply("queChargeRate")))
                .hosts(COMMA_OUTSIDE_BRACKETS
                        .splitAsStream(field.apply("aclHosts"))
                        .map(String::strip)
                        .filter(host -> !host.isEmpty())
                        .toList());
    }

    private static List<String> tenantNames(Stream<JsonNode> assets) {
        return assets.map(asset -> JsonFields.text(asset, "tenantName"))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    private static String owner(JsonNode asset) {
        return JsonFields.id(asset, "participantId");
    }

    private static String name(JsonNode asset) {
        return JsonFields.text(asset, "queueName");
    }
}
