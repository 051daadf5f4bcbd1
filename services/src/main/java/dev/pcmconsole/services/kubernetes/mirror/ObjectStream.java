package dev.pcmconsole.services.kubernetes.mirror;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import java.util.function.Consumer;

/** Reads lists and watches one object at a time, so that only one is ever held in full. */
final class ObjectStream {
    /** A watch has no limit of size, so each of its objects needs one. Real ones have under twenty. */
    private static final int MOST_FIELDS = 100;

    private ObjectStream() {}

    /** Hands on each item of a list, and returns the list's own metadata. */
    static JsonNode page(JsonParser parser, Consumer<JsonNode> items) throws IOException, SourceException {
        JsonNode metadata = MissingNode.getInstance();
        boolean isList = false;
        parser.nextToken();
        for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
            JsonToken start = parser.nextToken();
            isList |= field.equals("items") && (start == JsonToken.START_ARRAY || start == JsonToken.VALUE_NULL);
            if (field.equals("items") && start == JsonToken.START_ARRAY) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.accept(object(parser));
                }
            } else if (field.equals("metadata")) {
                metadata = object(parser);
            } else {
                parser.skipChildren();
            }
        }
        if (!isList) {
            throw SourceException.error(Message.of("kubernetes.notList"));
        }
        return metadata;
    }

    /** The value that the parser stands at, less {@code managedFields}, which is often half of an object. */
    static JsonNode object(JsonParser parser) throws IOException {
        if (!parser.isExpectedStartObjectToken()) {
            parser.skipChildren();
            return MissingNode.getInstance();
        }
        ObjectNode object = Json.MAPPER.createObjectNode();
        for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
            if (object.size() == MOST_FIELDS) {
                throw new StreamConstraintsException("The object has too many fields");
            }
            parser.nextToken();
            switch (field) {
                case "managedFields" -> parser.skipChildren();
                case "metadata", "object" -> object.set(field, object(parser));
                default -> object.set(field, Json.tree(parser));
            }
        }
        return object;
    }
}
