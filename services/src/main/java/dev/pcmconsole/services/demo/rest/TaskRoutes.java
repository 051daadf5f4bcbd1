package dev.pcmconsole.services.demo.rest;

import dev.pcmconsole.services.demo.net.Variant.Quirk;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists, describes, counts and deletes tasks of any kind. */
record TaskRoutes(RestTasks records, Clusters clusters) {
    List<Route> routes() {
        return List.of(
                Route.get("/core/task/list", this::list),
                Route.get("/core/task/details", this::details),
                Route.get("/core/task/countTaskStatus", call -> counts()),
                Route.delete("/core/deleteTask/:id", this::delete));
    }

    private Payload list(Call call) {
        String name = call.exchange().parameter("name").orElse("");
        Optional<String> type = call.exchange().parameter("type");
        List<RestTask> wanted = records.listed().stream()
                .filter(task -> task.name().contains(name)
                        && type.map(task.kind().digit()::equals).orElse(true))
                .toList();
        return call.page(
                wanted,
                (out, task) -> task.writeSummary(out.id("id", task.id()))
                        .text("status", task.status())
                        .text("result", task.leading().remark())
                        .text("userName", task.leading().job().spec().tenant())
                        .text("yamlString", "")
                        .number("runningTime", task.elapsed())
                        .time("commitTime", task.submitted())
                        .time("createdTime", task.submitted())
                        .time("updatedTime", Math.max(task.submitted(), Math.max(task.started(), task.ended()))));
    }

    private Payload details(Call call) {
        RestTask task = call.variant().has(Quirk.REST_DETAILS_BY_NAME)
                ? records.named(call.string("name")).orElseThrow(() -> Refusal.failed("任务不存在"))
                : records.get(call.integer("id"));
        List<Cluster> used = task.parts().stream()
                .flatMap(part -> clusters.find(Long.toString(part.plan().id())).stream())
                .toList();
        return Payload.object(out -> task.writeSummary(out)
                .list("clusterInfos", used, cluster -> cluster.write(out))
                .list(
                        "subTaskInfos",
                        task.parts(),
                        part -> out.id("id", part.id())
                                .text("name", part.job().spec().name())
                                .id("clusterId", part.plan().id())
                                .text("clusterName", Clusters.driver(part.plan()))
                                .text("status", part.status())
                                .text("remark", part.remark())
                                .text("inferUrl", "")
                                .text("workDir", part.job().spec().workDir())));
    }

    private Payload counts() {
        Map<String, Long> counts =
                records.all().stream().collect(Collectors.groupingBy(RestTask::status, Collectors.counting()));
        return Payload.object(out -> Stream.of("Succeeded", "Failed", "Running", "Saved")
                .forEach(status -> out.number(status, counts.getOrDefault(status, 0L))));
    }

    private Payload delete(Call call) {
        records.delete(call.integer("id"));
        return Payload.NONE;
    }
}
