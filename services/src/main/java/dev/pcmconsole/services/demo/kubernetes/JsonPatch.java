package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** The steps of RFC 6902 that test a value, and that set a field of an object. */
final class JsonPatch {
    private JsonPatch() {}

    static void apply(ObjectNode object, JsonNode steps) {
        for (JsonNode step : steps) {
            String path = step.path("path").asText();
            JsonPointer place = JsonPointer.compile(path.startsWith("/") ? path : "/-");
            String operation = step.path("op").asText();
            if (operation.matches("add|replace") && object.at(place.head()) instanceof ObjectNode parent) {
                parent.set(place.last().getMatchingProperty(), step.path("value"));
            } else if (!operation.equals("test") || !object.at(place).equals(step.path("value"))) {
                throw new ApiError(422, "the server rejected our request due to an error in our request");
            }
        }
    }
}
