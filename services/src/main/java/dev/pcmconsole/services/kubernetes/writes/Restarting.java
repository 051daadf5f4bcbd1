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
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** Replaces a job's pods by its own rollout rules, as kubectl does: it stamps the pod template. */
final class Restarting extends PatchWrite<ServingActions.Restart> {
    private static final String STAMP = "/annotations/kubectl.kubernetes.io~1restartedAt";

    private final Clock clock;

    Restarting(ApiServer server, Clock clock) {
        super(ServingActions.Restart.class, server);
        this.clock = clock;
    }

    @Override
    public boolean fits(Origin origin) {
        return ROLLS_OUT.contains(Ref.of(origin).kind());
    }

    @Override
    public Optional<Message> warning(Target target) {
        return spareGpuWarning(target);
    }

    @Override
    Message fill(ServingActions.Restart action, ApiKind kind, Patch patch) throws SourceException {
        if (patch.object().at("/spec/paused").asBoolean()) {
            throw SourceException.error(Message.of("kubernetes.restart.paused"));
        }
        if (patch.object().at("/spec/updateStrategy/type").asText().equals("OnDelete")) {
            throw SourceException.error(Message.of("kubeaction.restart.onDelete"));
        }
        String now = clock.instant().truncatedTo(ChronoUnit.SECONDS).toString();
        stamps(kind, patch.object()).forEach(pointer -> patch.set(pointer, now));
        return Message.of("kubernetes.restart.done");
    }

    @Override
    boolean tookEffect(ServingActions.Restart action, ApiKind kind, JsonNode object, Instant sent) {
        try {
            return stamps(kind, object).stream()
                    .allMatch(pointer ->
                            Instant.parse(object.at(pointer).asText()).getEpochSecond() >= sent.getEpochSecond());
        } catch (DateTimeException neverStamped) {
            return false;
        }
    }

    private static List<String> stamps(ApiKind kind, JsonNode object) {
        return kind == ApiKind.KSERVE
                ? List.of("/spec/predictor" + STAMP)
                : templates(kind, object).stream()
                        .map(template -> template + "/metadata" + STAMP)
                        .toList();
    }
}
