package dev.pcmconsole.services.alertmanager;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.http.RecordCount;
import dev.pcmconsole.services.http.Reply;
import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the values in the API's replies. Nothing in them is guaranteed. */
final class Replies {
    private Replies() {}

    /** Streams a list, one element at a time. */
    static void each(Reply reply, Consumer<JsonNode> element) throws IOException, SourceException {
        if (!reply.successful()) {
            throw failure(reply);
        }
        RecordCount count = reply.count();
        try (JsonParser json = reply.json()) {
            if (json.nextToken() != JsonToken.START_ARRAY) {
                throw SourceException.error(Message.of("alertmanager.noList"));
            }
            while (json.nextToken() != JsonToken.END_ARRAY) {
                count.add();
                element.accept(Json.MAPPER.readTree(json));
            }
        }
    }

    /** An error is a JSON string, an object with a message, or has no body. */
    static SourceException failure(Reply reply) throws IOException {
        SourceException general = reply.unexpected();
        if (reply.status() == 404 && reply.excerpt().contains("page not found")) {
            return SourceException.error(Message.of("alertmanager.noApi"));
        }
        try {
            JsonNode body = Json.MAPPER.readTree(reply.excerpt());
            String words =
                    body.isTextual() ? body.asText() : body.path("message").asText();
            return words.isBlank() || general.state() == SourceState.UNAUTHORIZED
                    ? general
                    : SourceException.error(
                            Message.of("alertmanager.refused", String.valueOf(reply.status()), words.strip()));
        } catch (JsonProcessingException otherText) {
            return general;
        }
    }

    static @Nullable Instant time(String text) {
        try {
            Instant time = OffsetDateTime.parse(text).toInstant();
            // Go writes a time that was never set as the year 1.
            return time.isAfter(Instant.EPOCH) && text.charAt(0) != '+' ? time : null;
        } catch (DateTimeParseException unreadable) {
            return null;
        }
    }

    static List<String> texts(JsonNode list) {
        return list.valueStream()
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .toList();
    }

    /** In the order of their names. An empty value means the same as none. */
    static Map<String, String> pairs(JsonNode object) {
        Map<String, String> pairs = new TreeMap<>();
        object.propertyStream()
                .filter(pair ->
                        pair.getValue().isTextual() && !pair.getValue().asText().isEmpty())
                .forEach(pair -> pairs.put(pair.getKey(), pair.getValue().asText()));
        return Collections.unmodifiableMap(pairs);
    }
}
