package dev.pcmconsole.services.pcmrest.writes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.SubmitAi;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.rows.Coordinator;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Submits a training task. The call succeeds even where a cluster fails, so each has its own result. */
record SubmitAiTask(Coordinator coordinator, Submissions submissions, RecentValues<String, SubmitAi> sent)
        implements Capability<SubmitAi> {
    @Override
    public Class<SubmitAi> type() {
        return SubmitAi.class;
    }

    @Override
    public Optional<Message> refusal(Target target) {
        return coordinator.directory().clusters().stream().anyMatch(Cluster::isAi)
                ? Optional.empty()
                : Optional.of(Message.of("rest.submit.noAiCluster"));
    }

    @Override
    public Result send(SubmitAi task, Target target) throws SourceException {
        List<JsonNode> results = JsonFields.list(
                submissions.send(task.name(), Route.SUBMIT_AI.body(body(task))).path("results"));
        sent.put(task.name(), task);
        if (results.isEmpty()) {
            throw new UnknownOutcome(Message.of("rest.submit.noId"));
        }
        List<Result.Part> parts = results.stream().map(this::part).toList();
        Result result = Result.ofParts(
                Message.of(
                        "rest.submit.clusters",
                        parts.stream().filter(Result.Part::done).count(),
                        parts.size()),
                parts);
        if (result.outcome() == Outcome.FAILED) {
            for (JsonNode cluster : results) {
                String remark =
                        JsonFields.remark(cluster, "msg", coordinator.api().secrets());
                if (remark != null && UnknownOutcome.toldBy(remark)) {
                    throw new UnknownOutcome(Message.of("action.noAnswer", remark));
                }
            }
        }
        return result.outcome() == Outcome.FAILED ? result : result.linkedTo(Submissions.linkByName(task.name()));
    }

    /** If the task is listed, at least one cluster took it. Only its details say which. */
    @Override
    public Optional<Result> check(SubmitAi task, Target target, Instant sentAt) throws SourceException {
        return submissions.check(task.name(), sentAt);
    }

    @Override
    public Duration showsWithin() {
        return Submissions.SHOWS_WITHIN;
    }

    private Result.Part part(JsonNode result) {
        String cluster = coordinator
                .directory()
                .ref(JsonFields.id(result, "clusterId"), "")
                .name();
        String jobId = JsonFields.id(result, "jobId");
        String remark = JsonFields.remark(result, "msg", coordinator.api().secrets());
        if (remark != null) {
            return new Result.Part(cluster, !jobId.isEmpty(), Message.verbatim(remark));
        }
        return new Result.Part(
                cluster,
                true,
                Message.of(
                        "rest.submit.replicas",
                        result.path("replica").asLong(),
                        JsonFields.firstOf(jobId, JsonFields.id(result, "taskId"), "—")));
    }

    private static ObjectNode body(SubmitAi task) {
        ObjectNode body = JsonFields.object();
        ObjectNode option = body.putObject("aiOption")
                .put("taskName", task.name())
                .put("adapterId", task.adapterId())
                .put("resourceType", task.training().resourceType())
                .put("card", task.card())
                .put("taskType", task.training().taskType())
                .put("datasets", task.training().dataset())
                .put("algorithm", task.algorithm())
                .put("strategy", task.strategy())
                .put("replicas", task.replicas());
        task.clusters().stream().map(SubmitAi.Share::clusterId).forEach(option.putArray("aiClusterIds")::add);
        if (task.weighted()) {
            ObjectNode weights = option.putObject("staticWeightMap");
            task.clusters().forEach(share -> weights.put(share.clusterId(), share.weight()));
        }
        if (!task.command().isBlank()) {
            option.put("cmd", task.command());
        }
        task.parameters().forEach(option.putArray("params")::add);
        ArrayNode variables = option.putArray("envs");
        task.environment().forEach((name, value) -> variables.add(name + "=" + value));
        return body;
    }
}
