package dev.pcmconsole.services.pcmrest.rows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ai.AiChoices;
import dev.pcmconsole.model.ai.CodeAddress;
import dev.pcmconsole.model.ai.Training;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.NotOffered;
import dev.pcmconsole.services.pcmrest.api.Refused;
import dev.pcmconsole.services.pcmrest.api.RestApi;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.api.RouteRequest;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The lists that an AI task is made from, and the algorithms' code. All of it is read on demand. */
public record Catalog(RestApi api) {
    public AiChoices choices(String adapterId) throws SourceException {
        return new AiChoices(
                names(Route.RESOURCE_TYPES.with(), "resourceTypes"),
                names(Route.TASK_TYPES.with(), "taskTypes"),
                names(Route.DATASETS.with(adapterId), "datasets"),
                names(Route.STRATEGIES.with(), "strategies"));
    }

    public List<String> algorithms(String adapterId, Training training) throws SourceException {
        return names(algorithmsOf(adapterId, training), "algorithms");
    }

    public static RouteRequest algorithmsOf(String adapterId, Training training) {
        return Route.ALGORITHMS.with(adapterId, training.resourceType(), training.taskType(), training.dataset());
    }

    /** A reply without the code fails. Shown as an empty file, it would invite an upload over code that nobody saw. */
    public String code(CodeAddress address) throws SourceException {
        JsonNode payload = api.read(new RouteRequest(Route.CODE, List.of(), fields(address), null));
        return Stream.of(payload, payload.path("code"), payload.path("algorithms"))
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .findFirst()
                .orElseThrow(() -> new Refused(Message.of("rest.code.none")));
    }

    public static Map<String, String> fields(CodeAddress address) {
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

    private List<String> names(RouteRequest request, String field) throws SourceException {
        try {
            return JsonFields.strings(api.read(request).path(field));
        } catch (NotOffered absent) {
            return List.of();
        }
    }
}
