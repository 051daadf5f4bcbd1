package dev.pcmconsole.services.demo.rest;

import dev.pcmconsole.services.demo.net.Variant.Quirk;
import dev.pcmconsole.services.demo.plan.Ids;
import dev.pcmconsole.services.demo.plan.Noise;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.World;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lists, starts and stops inference instances. They run on cards of their own, outside the simulated queues. */
final class InferenceRoutes {
    private static final int SETTLE_SECONDS = 6;
    private static final long AGE_SECONDS = 9L * 24 * 3600;
    private static final int INSTANCE_IDS = 40_000;
    private static final List<Model> MODELS = List.of(
            new Model("helpdesk-chat", "textToText"),
            new Model("defect-detect", "imageToText"),
            new Model("海报生成", "textToImage"));

    private record Model(String name, String type) {}

    /** It shows {@code passing} for a moment after a change, and {@code status} from then on. */
    private record Instance(long id, SitePlan plan, Model model, String passing, String status, long changed) {
        String backEndId() {
            return "infer-" + Long.toHexString(Noise.hash(8, id) >>> 24);
        }

        /** One back end capitalises its words. */
        String status(long now) {
            String word = now < changed + SETTLE_SECONDS ? passing : status;
            return plan.index() % 2 == 0 ? Character.toUpperCase(word.charAt(0)) + word.substring(1) : word;
        }
    }

    private final World world;
    private final Clusters clusters;
    private final long created;
    private final Map<Long, Instance> instances = new LinkedHashMap<>();

    InferenceRoutes(World world, Clusters clusters) {
        this.world = world;
        this.clusters = clusters;
        created = world.now() - AGE_SECONDS;
        List<String> statuses = List.of("running", "running", "stopped", "running", "failed", "running");
        for (Site site : clusters.sitesOf(Adapter.AI)) {
            for (Model model : MODELS) {
                long id = Ids.part(site.plan().index(), INSTANCE_IDS + MODELS.indexOf(model));
                String status = statuses.get(instances.size() % statuses.size());
                instances.put(id, new Instance(id, site.plan(), model, status, status, created));
            }
        }
    }

    List<Route> routes() {
        return List.of(
                Route.get("/inference/deployInstanceList", this::list),
                Route.get("/inference/getDeployInstanceStat", call -> counts()),
                Route.post("/inference/startDeployInstance", call -> change(call, true)),
                Route.post("/inference/stopDeployInstance", call -> change(call, false)));
    }

    private Payload list(Call call) {
        List<Instance> all = List.copyOf(instances.values());
        if (!call.variant().has(Quirk.REST_GROUPED_INSTANCES)) {
            return call.page(all, this::write);
        }
        return call.page(
                MODELS,
                (out, model) -> out.id("id", Ids.created(3_000_000L + MODELS.indexOf(model)))
                        .text("name", model.name())
                        .text("desc", "All instances of " + model.name())
                        .list(
                                "instances",
                                all.stream()
                                        .filter(one -> one.model().equals(model))
                                        .toList(),
                                one -> write(out, one)));
    }

    private Payload counts() {
        long running = instances.values().stream()
                .filter(one -> one.status(world.now()).equalsIgnoreCase("running"))
                .count();
        int total = instances.size();
        return Payload.object(out -> out.number("running", running).number("total", total));
    }

    private Payload change(Call call, boolean start) {
        Site site = clusters.reach(Adapter.byId(call.string("adapterId")), call.string("clusterId"));
        Instance old = instances.get(call.integer("id"));
        if (old == null
                || old.plan().id() != site.plan().id()
                || !old.backEndId().equals(call.string("instanceId"))) {
            throw Refusal.failed("the instance does not exist");
        }
        String status = start ? "running" : "stopped";
        if (!status.equals(old.status())) {
            String passing = start ? "deploying" : old.status();
            instances.put(old.id(), new Instance(old.id(), old.plan(), old.model(), passing, status, world.now()));
        }
        return Payload.NONE;
    }

    private void write(RestOut out, Instance instance) {
        SitePlan plan = instance.plan();
        out.id("id", instance.id())
                .text("instanceId", instance.backEndId())
                .text("instanceName", instance.model().name() + "-" + plan.slug())
                .id("adapterId", Adapter.AI.id())
                .text("adapterName", Adapter.AI.name())
                .id("clusterId", plan.id())
                .text("clusterName", Clusters.driver(plan))
                .text("modelName", instance.model().name())
                .text("modelType", instance.model().type())
                .text("inferCard", AiCatalogue.card(plan))
                .text("status", instance.status(world.now()))
                .time("createTime", created)
                .time("updateTime", instance.changed());
    }
}
