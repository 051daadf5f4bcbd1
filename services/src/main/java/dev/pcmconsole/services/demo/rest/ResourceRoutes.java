package dev.pcmconsole.services.demo.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.demo.net.JsonOut;
import dev.pcmconsole.services.demo.net.Variant;
import dev.pcmconsole.services.demo.net.Variant.Quirk;
import dev.pcmconsole.services.demo.plan.Pool;
import dev.pcmconsole.services.demo.plan.SiteKind;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.world.NodeState;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.SiteView;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells each cluster's capacity or job sizes, its cards and its balance. */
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

    private record Spec(Cluster cluster, List<Resource> resources, boolean nested, String message) {}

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
                .map(cluster ->
                        spec(cluster, call.variant(), body.string("type").equals("Inference")))
                .toList();
        return out -> out.list("data", specs, spec -> write(out, spec));
    }

    private Spec spec(Cluster cluster, Variant variant, boolean inference) {
        boolean failing =
                variant.has(Quirk.REST_ONE_CLUSTER_FAILS) && clusters.all().indexOf(cluster) == 1;
        return clusters.site(cluster)
                .filter(site -> !failing)
                .map(site -> {
                    SiteView view = site.view();
                    boolean nested = offersSizes(view.plan(), variant);
                    Stream<Resource> resources = nested ? sizes(view.plan(), inference) : capacity(view);
                    return new Spec(
                            cluster, Stream.concat(resources, prices(view)).toList(), nested, "");
                })
                .orElseGet(() -> new Spec(cluster, List.of(), false, "the cluster did not answer: connection refused"));
    }

    /** Unless a switch decides, every other AI cluster does, so that the usual demo shows both dialects. */
    private static boolean offersSizes(SitePlan plan, Variant variant) {
        return variant.has(Quirk.REST_JOB_SIZES)
                || (!variant.has(Quirk.REST_FLAT_RESOURCES) && plan.kind() == SiteKind.AI && plan.index() % 2 == 0);
    }

    /** Each is a share of one node, and claims to be wholly available whatever is running. */
    private static Stream<Resource> sizes(SitePlan plan, boolean inference) {
        Pool node = plan.gpuQueue().pool();
        return IntStream.iterate(1, cards -> cards <= Math.min(node.gpus(), inference ? 2 : 8), cards -> cards * 2)
                .mapToObj(cards -> new Resource(
                        whole("GPU", AiCatalogue.card(plan), "number", cards),
                        List.of(
                                whole("CPU", "", "core", (long) node.cpus() * cards / node.gpus()),
                                whole("MEMORY", "RAM", "gb", (long) node.memoryGiB() * cards / node.gpus()),
                                whole("STORAGE", "disk", "gb", inference ? 50 : 200))));
    }

    private static Usage whole(String type, String name, String unit, long amount) {
        return new Usage(type, name, unit, amount, amount);
    }

    private static Stream<Resource> capacity(SiteView site) {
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
        return Stream.of(cards, cores, memory, storage).map(usage -> new Resource(usage, List.of()));
    }

    private static Stream<Resource> prices(SiteView site) {
        return Stream.of(
                new Resource(new Usage("RATE", "", "perHour", site.plan().gpu().hourlyRate(), null), List.of()),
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
        if (!spec.nested()) {
            out.list("resources", spec.resources(), resource -> write(out.json(), resource.usage()));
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
