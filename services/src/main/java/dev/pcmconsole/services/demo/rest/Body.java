package dev.pcmconsole.services.demo.rest;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A JSON body read as go-zero reads it: exact keys, no coercion between types, and null as good as absent. */
record Body(JsonNode json) {
    /** Fails unless all these fields are there. The readers themselves treat every field as optional. */
    Body require(String... fields) {
        for (String field : fields) {
            if (!json.hasNonNull(field)) {
                throw Refusal.unset(field);
            }
        }
        return this;
    }

    String string(String field) {
        return typed(field, JsonNode::isTextual).asText("");
    }

    long integer(String field) {
        return typed(field, Body::isLong).asLong();
    }

    List<String> strings(String field) {
        return typed(field, node -> node.isArray() && node.valueStream().allMatch(JsonNode::isTextual))
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    Body object(String field) {
        return new Body(typed(field, JsonNode::isObject));
    }

    Map<String, String> stringMap(String field) {
        Body map = object(field);
        return map.json.propertyStream().map(Map.Entry::getKey).collect(Collectors.toMap(key -> key, map::string));
    }

    /** Checks fields that the simulation has no use for. */
    Body check(Predicate<JsonNode> type, String... fields) {
        Stream.of(fields).forEach(field -> typed(field, type));
        return this;
    }

    static boolean isLong(JsonNode node) {
        return node.isIntegralNumber() && node.canConvertToLong();
    }

    private JsonNode typed(String field, Predicate<JsonNode> type) {
        if (json.hasNonNull(field) && !type.test(json.get(field))) {
            throw Refusal.mismatch(field);
        }
        return json.path(field);
    }
}
