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
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Gives one container of a job another image. */
final class ChangingImage extends PatchWrite<ServingActions.ChangeImage> {
    ChangingImage(ApiServer server) {
        super(ServingActions.ChangeImage.class, server);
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
    Message fill(ServingActions.ChangeImage action, ApiKind kind, Patch patch) throws SourceException {
        if (!ServingActions.ChangeImage.isImage(action.image())) {
            throw SourceException.error(Message.of("serving.image.bad"));
        }
        JsonNode object = patch.object();
        if (kind == ApiKind.KSERVE && object.at("/spec/predictor/model").isObject()) {
            patch.set("/spec/predictor/model/image", action.image());
            return Message.of("kubernetes.image.done", action.image());
        }
        List<String> specs = kind == ApiKind.KSERVE
                ? List.of("/spec/predictor")
                : templates(kind, object).stream()
                        .map(template -> template + "/spec")
                        .toList();
        List<String> places = specs.stream()
                .flatMap(spec -> IntStream.range(
                                0, object.at(spec + "/containers").size())
                        .mapToObj(i -> spec + "/containers/" + i))
                .filter(place -> object.at(place + "/name").asText().equals(action.container()))
                .toList();
        if (places.isEmpty()) {
            throw SourceException.error(Message.of("kubernetes.image.noContainer", action.container()));
        }
        for (String place : places) {
            if (object.at(place).has("name")) {
                patch.expect(place + "/name");
            }
            patch.set(place + "/image", action.image());
        }
        return Message.of("kubernetes.image.done", action.image());
    }
}
