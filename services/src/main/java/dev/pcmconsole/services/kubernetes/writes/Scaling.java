package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.source.SourceException;
import java.util.Optional;

/** Sets a job's number of instances. */
final class Scaling extends PatchWrite<ServingActions.Scale> {
    Scaling(ApiServer server) {
        super(ServingActions.Scale.class, server);
    }

    @Override
    public boolean fits(Origin origin) {
        return ROLLS_OUT.contains(Ref.of(origin).kind());
    }

    @Override
    public Optional<Message> warning(Target target) {
        return Ref.of(target.origin()).kind() == ApiKind.KSERVE
                ? Optional.of(Message.of("kubernetes.scale.kserve"))
                : Optional.empty();
    }

    @Override
    Message fill(ServingActions.Scale action, ApiKind kind, Patch patch) throws SourceException {
        int replicas = action.replicas();
        if (replicas < 0) {
            throw SourceException.error(Message.of("serving.scale.range"));
        }
        JsonNode spec = patch.object().path("spec");
        if (replicas < spec.path("replicas").asInt(1)
                && spec.at("/persistentVolumeClaimRetentionPolicy/whenScaled")
                        .asText()
                        .equals("Delete")) {
            throw SourceException.error(Message.of("kubeaction.scale.volumes"));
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
