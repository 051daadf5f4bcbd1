package dev.pcmconsole.services.kubernetes.writes;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.source.SourceException;
import java.util.Optional;

/** Splits a KServe service's requests between its latest revision and the one before. */
final class ShiftingCanary extends PatchWrite<ServingActions.Canary> {
    ShiftingCanary(ApiServer server) {
        super(ServingActions.Canary.class, server);
    }

    @Override
    public Optional<Message> refusal(Target target) {
        ServingJob job = target.as(ServingJob.class);
        return job.type().isKServe() && job.version() != null
                ? Optional.empty()
                : Optional.of(Message.of("kubernetes.canary.noRevisions"));
    }

    @Override
    Message fill(ServingActions.Canary action, ApiKind kind, Patch patch) throws SourceException {
        if (action.percent() < 0 || action.percent() > 100) {
            throw SourceException.error(Message.of("serving.split.range"));
        }
        patch.set("/spec/predictor/canaryTrafficPercent", action.percent());
        return Message.of("kubernetes.canary.done", action.percent());
    }
}
