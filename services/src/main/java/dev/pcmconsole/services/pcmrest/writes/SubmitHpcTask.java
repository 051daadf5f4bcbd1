package dev.pcmconsole.services.pcmrest.writes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.Refused;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.rows.Coordinator;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Submits a batch job through the coordinator, in the one format that the configuration names. */
record SubmitHpcTask(Coordinator coordinator, SubmitFormat format, Submissions submissions)
        implements Capability<SubmitHpc> {
    @Override
    public Class<SubmitHpc> type() {
        return SubmitHpc.class;
    }

    @Override
    public Optional<Message> refusal(Target target) {
        return cluster(target).isPresent() ? Optional.empty() : Optional.of(Message.of("rest.submit.notHpc"));
    }

    @Override
    public Optional<Message> warning(Target target) {
        return cluster(target)
                .filter(cluster -> format != SubmitFormat.YEAR_2025)
                .map(Cluster::adapter)
                .flatMap(adapter -> {
                    long siblings = coordinator.directory().clusters().stream()
                            .filter(other -> other.adapter().equals(adapter))
                            .count();
                    return siblings > 1
                            ? Optional.of(
                                    Message.of("rest.submit.adapterChooses", format.setting, adapter.name(), siblings))
                            : Optional.empty();
                });
    }

    @Override
    public Result send(SubmitHpc job, Target target) throws SourceException {
        Cluster cluster = cluster(target).orElseThrow(() -> SourceException.error(Message.of("rest.gone")));
        JsonNode receipt;
        try {
            receipt = submissions.send(job.name(), Route.SUBMIT_HPC.body(format.body(job, cluster)));
        } catch (Refused refused) {
            throw SourceException.error(Message.of("rest.submit.refused", refused.reason(), format.setting));
        }
        JsonNode ids = receipt.path("data").isObject() ? receipt.get("data") : receipt;
        String taskId = JsonFields.id(ids, "taskId");
        String jobId = JsonFields.id(ids, "jobId");
        if (taskId.isEmpty()) {
            throw new UnknownOutcome(Message.of("rest.submit.noId"));
        }
        return Result.done(
                        jobId.isEmpty()
                                ? Message.of("rest.submit.task", taskId)
                                : Message.of("rest.submit.job", taskId, jobId))
                .linkedTo(coordinator.linkToTask(taskId));
    }

    @Override
    public Optional<Result> check(SubmitHpc job, Target target, Instant sent) throws SourceException {
        return submissions.check(job.name(), sent);
    }

    @Override
    public Duration showsWithin() {
        return Submissions.SHOWS_WITHIN;
    }

    private Optional<Cluster> cluster(Target target) {
        return coordinator
                .directory()
                .cluster(target.origin().ref())
                .filter(cluster -> cluster.adapter().type() == ParticipantType.HPC);
    }
}
