package dev.pcmconsole.services.kubernetes.writes;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.source.SourceException;
import java.util.Optional;

/** Splits a KServe service's requests between its latest revision and the one before. */
final class CanaryShift extends Edit<ServingActions.Canary> {
    CanaryShift(ApiServer server) {
        super(ServingActions.Canary.class, server);
    }

    @Override
    public Optional<Message> refusal(Target target) {
        ServingJob job = target.as(ServingJob.class);
        return job.type() == ServingType.KSERVE && job.version() != null
                ? Optional.empty()
                : Optional.of(Message.of("kubernetes.canary.noRevisions"));
    }

    @Override
    Message fill(ServingActions.Canary action, ApiKind kind, Change change) throws SourceException {
        if (action.percent() < 0 || action.percent() > 100) {
            throw SourceException.error(Message.of("serving.split.range"));
        }
        change.set("/spec/predictor/canaryTrafficPercent", action.percent());
        return Message.of("kubernetes.canary.done", action.percent());
    }
}
