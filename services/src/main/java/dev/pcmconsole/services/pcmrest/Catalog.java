package dev.pcmconsole.services.pcmrest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ai.AiChoices;
import dev.pcmconsole.model.ai.CodeAddress;
import dev.pcmconsole.model.ai.Training;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The lists that an AI task is made from, and the algorithms' code. All of it is read on demand. */
record Catalog(RestApi api) {
    AiChoices choices(String adapterId) throws SourceException {
        return new AiChoices(
                names(Route.RESOURCE_TYPES.with(), "resourceTypes"),
                names(Route.TASK_TYPES.with(), "taskTypes"),
                names(Route.DATASETS.with(adapterId), "datasets"),
                names(Route.STRATEGIES.with(), "strategies"));
    }

    List<String> algorithms(String adapterId, Training training) throws SourceException {
        return names(algorithmsOf(adapterId, training), "algorithms");
    }

    static Ask algorithmsOf(String adapterId, Training training) {
        return Route.ALGORITHMS.with(adapterId, training.resourceType(), training.taskType(), training.dataset());
    }

    /** A reply without the text is no empty file: an upload over it would destroy code that nobody saw. */
    String code(CodeAddress address) throws SourceException {
        JsonNode payload = api.read(new Ask(Route.CODE, List.of(), fields(address), null));
        return Stream.of(payload, payload.path("code"), payload.path("algorithms"))
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .findFirst()
                .orElseThrow(() -> new Refused(Message.of("rest.code.none")));
    }

    static Map<String, String> fields(CodeAddress address) {
        Training training = address.training();
        return Map.of(
                "adapterId",
                address.adapterId(),
                "clusterId",
                address.clusterId(),
                "resourceType",
                training.resourceType(),
                "card",
                address.card(),
                "taskType",
                training.taskType(),
                "dataset",
                training.dataset(),
                "algorithm",
                address.algorithm());
    }

    private List<String> names(Ask ask, String field) throws SourceException {
        try {
            return Wire.strings(api.read(ask).path(field));
        } catch (NotOffered absent) {
            return List.of();
        }
    }
}
