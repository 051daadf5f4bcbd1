package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.serving.RollBack;
import dev.pcmconsole.services.secret.Masking;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields in which two pod templates differ. An environment value is compared, and never shown. */
final class TemplateDifference {
    private static final Pattern ENVIRONMENT_VALUE = Pattern.compile(".*\\.env\\[.*]\\.value");

    private TemplateDifference() {}

    static List<RollBack.Change> between(JsonNode now, JsonNode after, UnaryOperator<String> redactor) {
        Map<String, String> from = new HashMap<>();
        Map<String, String> to = new HashMap<>();
        flatten("", now, from);
        flatten("", after, to);
        return Stream.concat(from.keySet().stream(), to.keySet().stream())
                .distinct()
                .filter(field -> !Objects.equals(from.get(field), to.get(field)))
                .sorted(Comparator.comparing((String field) -> !field.endsWith(".image"))
                        .thenComparing(Comparator.naturalOrder()))
                .map(field -> new RollBack.Change(
                        field.replaceFirst("^spec\\.", ""),
                        shown(field, from.get(field), redactor),
                        shown(field, to.get(field), redactor)))
                .toList();
    }

    private static @Nullable String shown(String field, @Nullable String value, UnaryOperator<String> redactor) {
        if (value == null) {
            return null;
        }
        return ENVIRONMENT_VALUE.matcher(field).matches()
                ? Masking.MASK
                : Masking.fact(field, redactor.apply(value)).value();
    }

    /** An item of a list goes by its name, so that one more at the front does not make all the others differ. */
    private static void flatten(String path, JsonNode node, Map<String, String> fields) {
        if (node.isObject() && !node.isEmpty()) {
            node.properties()
                    .forEach(field ->
                            flatten((path.isEmpty() ? "" : path + ".") + field.getKey(), field.getValue(), fields));
        } else if (node.isArray() && !node.valueStream().allMatch(JsonNode::isValueNode)) {
            Set<String> seen = new HashSet<>();
            for (int i = 0; i < node.size(); i++) {
                String name = node.get(i).path("name").asText();
                boolean named = !name.isEmpty() && seen.add(name);
                JsonNode item = named && node.get(i).size() > 1
                        ? node.get(i).<ObjectNode>deepCopy().without("name")
                        : node.get(i);
                flatten(path + "[" + (named ? name : String.valueOf(i)) + "]", item, fields);
            }
        } else if (node.isArray()) {
            fields.put(path, node.valueStream().map(JsonNode::asText).collect(Collectors.joining(" ")));
        } else if (node.isValueNode() && !node.isNull()) {
            fields.put(path, node.asText());
        }
    }
}
