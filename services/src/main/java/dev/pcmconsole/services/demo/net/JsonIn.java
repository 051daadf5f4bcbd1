package dev.pcmconsole.services.demo.net;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Optional;

/** Reads request bodies, which are small enough to hold as a tree. */
public final class JsonIn {
    private static final ObjectMapper JSON = new ObjectMapper();

    private JsonIn() {}

    /** Empty unless the text is a JSON object. */
    public static Optional<JsonNode> object(String text) {
        try {
            return Optional.of(JSON.readTree(text)).filter(JsonNode::isObject);
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }
}
