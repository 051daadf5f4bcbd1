package dev.pcmconsole.services.demo.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.demo.plan.QueuePlan;
import dev.pcmconsole.services.demo.plan.SiteKind;
import dev.pcmconsole.services.demo.plan.Tenant;
import dev.pcmconsole.services.demo.plan.Workload;
import dev.pcmconsole.services.demo.world.JobLog;
import dev.pcmconsole.services.demo.world.JobSpec;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.World;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Submits AI tasks, and gives their logs and the lists that a submit chooses from. */
record AiRoutes(RestTasks records, Clusters clusters) {
    /** How the submit went on one cluster. A job id of 0 means that it failed, and the message says why. */
    private record Result(String clusterId, long replicas, long jobId, String message) {}

    List<Route> routes() {
        return List.of(
                Route.post(
                        "/schedule/submit",
                        call -> submit(call.body().require("aiOption").object("aiOption"))),
                Route.get("/schedule/ai/getStrategies", call -> Payload.names("strategies", AiCatalogue.STRATEGIES)),
                Route.get(
                        "/schedule/ai/getResourceTypes",
                        call -> Payload.names("resourceTypes", AiCatalogue.RESOURCE_TYPES)),
                Route.get("/schedule/ai/getTaskTypes", call -> Payload.names("taskTypes", AiCatalogue.TASK_TYPES)),
                Route.get("/schedule/ai/getDatasets/:adapterId", AiRoutes::datasets),
                Route.get("/schedule/ai/getJobLog/:adapterId/:clusterId/:taskId/:instanceNum", this::log),
                Route.get("/ai/getCenterTaskList", call -> centreTasks()));
    }

    private static Payload datasets(Call call) {
        boolean ai = Adapter.byId(call.string("adapterId")).equals(Adapter.AI);
        return Payload.names("datasets", ai ? AiCatalogue.DATASETS : List.of());
    }

    private Payload submit(Body option) {
        option.require("taskName", "adapterId", "aiClusterIds", "resourceType", "card", "taskType")
                .require("datasets", "algorithm", "strategy", "replicas")
                .check(JsonNode::isTextual, "card", "algorithm", "cmd")
                .check(Body::isLong, "replicas")
                .check(JsonNode::isNumber, "Tops")
                .check(JsonNode::isArray, "params", "envs");
        if (!Adapter.byId(option.string("adapterId")).equals(Adapter.AI)
                || option.strings("aiClusterIds").isEmpty()) {
            throw Refusal.failed("no AI cluster was chosen");
        }
        AiCatalogue.oneOf(AiCatalogue.RESOURCE_TYPES, "resource type", option.string("resourceType"));
        AiCatalogue.oneOf(AiCatalogue.TASK_TYPES, "task type", option.string("taskType"));
        AiCatalogue.oneOf(AiCatalogue.DATASETS, "dataset", option.string("datasets"));
        String strategy = AiCatalogue.oneOf(AiCatalogue.STRATEGIES, "strategy", option.string("strategy"));
        long taskId = records.newTask(option.string("taskName"));
        List<Result> results = new ArrayList<>();
        shares(option, strategy).forEach((cluster, replicas) -> results.add(place(option, taskId, cluster, replicas)));
        return Payload.object(out -> out.list(
                "results",
                results,
                result -> out.text("clusterId", result.clusterId())
                        .text("taskId", result.jobId() == 0 ? "" : Long.toString(taskId))
                        .text("jobId", result.jobId() == 0 ? "" : Long.toString(result.jobId()))
                        .text("card", option.string("card"))
                        .text("strategy", strategy)
                        .number("replica", result.replicas())
                        .text("msg", result.message())));
    }

    /** Replicas by cluster. Only two strategies spread a task; the demo has the others choose the first cluster. */
    private static Map<String, Long> shares(Body option, String strategy) {
        List<String> ids = option.strings("aiClusterIds");
        long replicas = option.integer("replicas");
        Map<String, Long> shares = new LinkedHashMap<>();
        switch (strategy) {
            case "replication" -> ids.forEach(id -> shares.put(id, replicas));
            case "staticWeight" -> {
                Body weights = option.object("staticWeightMap");
                long total = ids.stream().mapToLong(weights::integer).sum();
                if (total <= 0) {
                    throw Refusal.failed("staticWeightMap gives no cluster a weight");
                }
                ids.stream()
                        .filter(id -> weights.integer(id) > 0)
                        .forEach(id -> shares.put(id, Math.max(1, replicas * weights.integer(id) / total)));
            }
            default -> shares.put(ids.get(0), replicas);
        }
        return shares;
    }

    private Result place(Body option, long taskId, String clusterId, long replicas) {
        try {
            Site site = clusters.reach(Adapter.AI, clusterId);
            QueuePlan queue = site.plan().gpuQueue();
            boolean onCards = option.string("resourceType").equals("computeCard");
            if (onCards) {
                AiCatalogue.oneOf(AiCatalogue.cards(site.plan()), "card", option.string("card"));
            }
            if (replicas < 1 || replicas > queue.pool().count()) {
                throw Refusal.failed(
                        "the cluster runs from 1 to " + queue.pool().count() + " replicas");
            }
            JobSpec spec = new JobSpec(
                    option.string("taskName"),
                    option.string("taskType"),
                    Tenant.PLATFORM.name(),
                    World.OPERATOR,
                    queue,
                    new Workload.Size((int) replicas, 8, onCards ? 1 : 0),
                    0,
                    "/workspace",
                    "");
            String description = option.string("algorithm") + " on " + option.string("datasets");
            int strategy = AiCatalogue.STRATEGIES.indexOf(option.string("strategy")) + 1;
            return new Result(clusterId, replicas, records.addJob(taskId, description, strategy, site, spec), "");
        } catch (Refusal refusal) {
            return new Result(clusterId, replicas, 0, refusal.text());
        }
    }

    private Payload log(Call call) {
        Site site = clusters.reach(Adapter.byId(call.string("adapterId")), call.string("clusterId"));
        long instance = call.integer("instanceNum");
        SubTask part = records.get(call.integer("taskId")).parts().stream()
                .filter(one -> one.plan().id() == site.plan().id())
                .filter(one ->
                        instance >= 0 && instance < one.job().spec().size().nodes())
                .findFirst()
                .orElseThrow(() -> Refusal.failed("the task has no instance " + instance + " on that cluster"));
        return Payload.object(out -> out.text("log", new JobLog(part.job(), (int) instance, part.now()).from(0)));
    }

    private Payload centreTasks() {
        List<SubTask> parts = records.all().stream()
                .filter(task -> task.kind() == SiteKind.AI)
                .flatMap(task -> task.parts().stream())
                .toList();
        return Payload.object(out -> out.list(
                "taskList",
                parts,
                part -> out.text("name", part.job().spec().name())
                        .text("status", part.status())
                        .text("cluster", part.plan().name())
                        .text("card", AiCatalogue.card(part.plan()))
                        .number("elapsed", part.job().elapsed(part.now()))));
    }
}
