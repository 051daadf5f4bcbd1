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

/** Sets a job's number of instances. */
final class Scaling extends PatchWrite<ServingActions.Scale> {
    Scaling(ApiServer server) {
        super(ServingActions.Scale.class, server);
    }

    @Override
    public Optional<Message> warning(Target target) {
        return target.as(ServingJob.class).type() == ServingType.KSERVE
                ? Optional.of(Message.of("kubernetes.scale.kserve"))
                : Optional.empty();
    }

    @Override
    Message fill(ServingActions.Scale action, ApiKind kind, Patch patch) throws SourceException {
        int replicas = action.replicas();
        if (replicas < 0) {
            throw SourceException.error(Message.of("serving.scale.range"));
        }
        if (kind != ApiKind.KSERVE) {
            patch.set("/spec/replicas", replicas);
            return Message.of("kubernetes.scale.done", replicas);
        }
        // KServe reads a maximum of 0 as none.
        int most = patch.object().at("/spec/predictor/maxReplicas").asInt();
        patch.set("/spec/predictor/minReplicas", replicas);
        if (most != 0 && most < replicas) {
            patch.set("/spec/predictor/maxReplicas", replicas);
        }
        return Message.of("kubernetes.scale.least", replicas);
    }
}
