package dev.pcmconsole.services.http;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.deser.std.JsonNodeDeserializer;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;

/** Builds and limits each JSON value that is held whole. A tree is many times larger than its text, so the reply's limit is not enough. */
final class BoundedTrees extends JsonNodeDeserializer {
    private static final long serialVersionUID = 1;
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    @Override
    public JsonNode deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        return read(parser);
    }

    static JsonNode read(JsonParser parser) throws IOException {
        return new Tree(parser).value(parser.currentToken());
    }

    private static final class Tree {
        private final JsonParser parser;
        private int tokens;
        private long characters;

        Tree(JsonParser parser) {
            this.parser = parser;
        }

        /** The parser's limit on depth bounds the recursion. */
        JsonNode value(JsonToken token) throws IOException {
            count(token.isStructStart() ? 2 : 1, "");
            return switch (token) {
                case START_OBJECT -> object();
                case START_ARRAY -> array();
                case VALUE_STRING -> NODES.textNode(count(0, parser.getText()));
                case VALUE_NUMBER_INT ->
                    switch (parser.getNumberType()) {
                        case INT -> NODES.numberNode(parser.getIntValue());
                        case LONG -> NODES.numberNode(parser.getLongValue());
                        default -> NODES.numberNode(parser.getBigIntegerValue());
                    };
                case VALUE_NUMBER_FLOAT -> NODES.numberNode(parser.getDoubleValue());
                case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(token == JsonToken.VALUE_TRUE);
                case VALUE_NULL -> NODES.nullNode();
                default -> throw new JsonParseException(parser, "A value was expected");
            };
        }

        private ObjectNode object() throws IOException {
            ObjectNode object = NODES.objectNode();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                object.set(count(1, name), value(parser.nextToken()));
            }
            return object;
        }

        private ArrayNode array() throws IOException {
            ArrayNode array = NODES.arrayNode();
            for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
                array.add(value(token));
            }
            return array;
        }

        private String count(int moreTokens, String text) throws StreamConstraintsException {
            tokens += moreTokens;
            characters += text.length();
            if (tokens > ReplyLimits.TREE_TOKENS || characters > ReplyLimits.TREE_CHARACTERS) {
                throw new StreamConstraintsException("The value is too large to hold");
            }
            return text;
        }
    }
}
