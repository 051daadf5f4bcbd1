package dev.pcmconsole.services.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.deser.std.JsonNodeDeserializer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Limits each JSON value that is held whole. A tree is many times larger than its text, so the reply's limit is not enough. */
final class BoundedTrees extends JsonNodeDeserializer {
    private static final long serialVersionUID = 1;

    @Override
    public JsonNode deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        return super.deserialize(parser.currentToken().isStructStart() ? new Counting(parser) : parser, context);
    }

    private static final class Counting extends JsonParserDelegate {
        private long tokens;
        private long characters;

        Counting(JsonParser parser) {
            super(parser);
        }

        @Override
        public @Nullable JsonToken nextToken() throws IOException {
            JsonToken token = super.nextToken();
            if (token == JsonToken.VALUE_STRING || token == JsonToken.FIELD_NAME) {
                characters += getTextLength();
            }
            if (++tokens > ReplyLimits.TREE_TOKENS || characters > ReplyLimits.TREE_CHARACTERS) {
                throw new StreamConstraintsException("The value is too large to hold");
            }
            return token;
        }
    }
}
