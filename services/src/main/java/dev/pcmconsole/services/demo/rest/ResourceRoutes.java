package dev.pcmconsole.services.demo.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.demo.net.JsonOut;
import dev.pcmconsole.services.demo.net.Variant;
import dev.pcmconsole.services.demo.net.Variant.Quirk;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.world.NodeState;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.SiteView;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells each cluster's capacity, cards and balance. */
record ResourceRoutes(Clusters clusters) {
    static final String QUERY = "/schedule/queryResources";

    /** A figure with no {@code available} is a plain value, such as a rate. */
    private record Usage(
            String type,
            String name,
            String unit,
            Number total,
            @Nullable Number available) {}

    private record Resource(Usage usage, List<Usage> base) {}

    private record Spec(Cluster cluster, List<Resource> resources, String message) {}

    List<Route> routes() {
        return List.of(
                Route.post(QUERY, this::query),
                Route.get(
                        "/schedule/getComputeCardsByCluster/:adapterId/:clusterId",
                        call -> Payload.names(
                                "cards", AiCatalogue.cards(site(call).plan()))),
                Route.get("/schedule/getClusterBalanceById/:adapterId/:clusterId", call -> {
                    String balance = balance(site(call).view()).toPlainString();
                    return Payload.object(out -> out.json().putRaw("balance", balance));
                }));
    }

    private Site site(Call call) {
        return clusters.reach(Adapter.byId(call.string("adapterId")), call.string("clusterId"));
    }

    private Payload query(Call call) {
        Body body = call.body().check(JsonNode::isTextual, "type");
        if (call.variant().has(Quirk.REST_RESOURCES_NEED_TYPE)) {
            AiCatalogue.oneOf(
                    List.of("Train", "Inference"), "type", body.require("type").string("type"));
        }
        List<String> ids = body.strings("clusterIDs");
        List<Spec> specs = clusters.all().stream()
                .filter(cluster -> ids.isEmpty() || ids.contains(Long.toString(cluster.id())))
                .map(cluster -> spec(cluster, call.variant()))
                .toList();
        return out -> out.list("data", specs, spec -> write(out, spec));
    }

    private Spec spec(Cluster cluster, Variant variant) {
        boolean failing =
                variant.has(Quirk.REST_ONE_CLUSTER_FAILS) && clusters.all().indexOf(cluster) == 1;
        return clusters.site(cluster)
                .filter(site -> !failing)
                .map(site -> new Spec(cluster, resources(site.view()), ""))
                .orElseGet(() -> new Spec(cluster, List.of(), "the cluster did not answer: connection refused"));
    }

    private static List<Resource> resources(SiteView site) {
        SitePlan plan = site.plan();
        ToLongFunction<ToLongFunction<NodeState>> sum =
                figure -> site.nodes().stream().mapToLong(figure).sum();
        Usage cards = new Usage(
                "GPU",
                AiCatalogue.card(plan),
                "number",
                sum.applyAsLong(state -> state.node().pool().gpus()),
                sum.applyAsLong(NodeState::freeGpus));
        Usage cores = new Usage(
                "CPU",
                "",
                "core",
                sum.applyAsLong(state -> state.node().pool().cpus()),
                sum.applyAsLong(NodeState::freeCpus));
        Usage memory = new Usage(
                "MEMORY",
                "RAM",
                "gb",
                sum.applyAsLong(state -> state.node().pool().memoryGiB()),
                sum.applyAsLong(state -> state.node().pool().memoryMiB(state.freeCpus())) / 1024);
        Usage storage = new Usage("STORAGE", "disk", "gb", plan.storageTiB() * 1024, plan.freeStorageTiB() * 1024);
        return List.of(
                new Resource(cards, List.of(cores, memory, storage)),
                new Resource(new Usage("RATE", "", "perHour", plan.gpu().hourlyRate(), null), List.of()),
                new Resource(new Usage("BALANCE", "", "point", balance(site), null), List.of()));
    }

    /** An account's balance, which falls through the week and is then topped up. */
    private static BigDecimal balance(SiteView site) {
        return BigDecimal.valueOf(4_000_000 + 730_000L * (site.plan().index() % 7) - 5 * (site.time() % 604_800), 2);
    }

    private static void write(RestOut out, Spec spec) {
        out.text("clusterID", Long.toString(spec.cluster().id()))
                .text("clusterType", spec.cluster().adapter().kind().name())
                .text("region", spec.cluster().get("region"))
                .text("msg", spec.message());
        if (out.variant().has(Quirk.REST_FLAT_RESOURCES)) {
            List<Usage> flat = spec.resources().stream()
                    .flatMap(resource -> Stream.concat(Stream.of(resource.usage()), resource.base().stream()))
                    .toList();
            out.list("resources", flat, usage -> write(out.json(), usage));
            return;
        }
        out.list("resources", spec.resources(), resource -> {
            out.json().object("resource", () -> write(out.json(), resource.usage()));
            if (!resource.base().isEmpty()) {
                out.list("baseResources", resource.base(), usage -> write(out.json(), usage));
            }
        });
    }

    private static void write(JsonOut out, Usage usage) {
        BiConsumer<String, Number> figure = (name, value) ->
                out.object(name, () -> out.put("unit", usage.unit()).putRaw("value", value.toString()));
        out.put("type", usage.type());
        if (!usage.name().isEmpty()) {
            out.put("name", usage.name());
        }
        figure.accept("total", usage.total());
        if (usage.available() != null) {
            figure.accept("available", usage.available());
        }
    }
}
