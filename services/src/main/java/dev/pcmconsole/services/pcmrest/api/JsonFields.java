package dev.pcmconsole.services.pcmrest.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.secret.Redactor;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads loosely typed JSON: an id may be a string or a number, and a zero or an empty list may be left out. */
public final class JsonFields {
    private JsonFields() {}

    public static ObjectNode object() {
        return Json.MAPPER.createObjectNode();
    }

    /** Empty where there is none. A whole number keeps all its digits. */
    public static String text(JsonNode record, String field) {
        JsonNode value = record.path(field);
        return value.isTextual() || value.isNumber() ? value.asText().strip() : "";
    }

    public static String id(JsonNode record, String field) {
        String id = text(record, field);
        return id.equals("0") ? "" : id;
    }

    /** Free text, which may quote a secret. */
    public static @Nullable String remark(JsonNode record, String field, Redactor secrets) {
        String text = text(record, field);
        return text.isEmpty() ? null : Masking.excerpt(secrets.text(text));
    }

    public static String firstOf(String... texts) {
        return Stream.of(texts).filter(text -> !text.isEmpty()).findFirst().orElse("");
    }

    public static List<JsonNode> list(JsonNode array) {
        return array.isArray() ? array.valueStream().toList() : List.of();
    }

    public static List<String> strings(JsonNode array) {
        return list(array).stream()
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .filter(text -> !text.isBlank())
                .distinct()
                .toList();
    }

    public static @Nullable Double number(JsonNode value) {
        if (value.isNumber()) {
            return Double.isFinite(value.doubleValue()) ? value.doubleValue() : null;
        }
        return value.asText().strip().matches("-?\\d{1,18}(\\.\\d{1,18})?") ? Double.valueOf(value.asText()) : null;
    }

    public static ParticipantType adapterType(String word) {
        return switch (Names.lower(word)) {
            case "0", "cloud" -> ParticipantType.CLOUD;
            case "1", "ai" -> ParticipantType.AI;
            case "2", "hpc" -> ParticipantType.HPC;
            default -> ParticipantType.UNKNOWN;
        };
    }
}
