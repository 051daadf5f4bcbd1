package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.demo.net.JsonIn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An object as text, which takes a fraction of the memory of a tree.
 *
 * @param selectable its labels, and the fields that a list can select by
 * @param owner the object that it goes with
 */
record StoredObject(
        Address address,
        Map<String, String> selectable,
        @Nullable Address owner,
        String json) {
    private static final List<String> FIELDS = List.of("type", "involvedObject.name", "spec.nodeName", "status.phase");

    static StoredObject of(JsonNode object, @Nullable Address owner) {
        Map<String, String> selectable = new HashMap<>();
        object.at("/metadata/labels")
                .properties()
                .forEach(label ->
                        selectable.put(label.getKey(), label.getValue().asText().intern()));
        for (String field : FIELDS) {
            JsonNode value = object.at("/" + field.replace('.', '/'));
            if (value.isTextual()) {
                selectable.put(field, value.asText().intern());
            }
        }
        return new StoredObject(Address.of(object), Map.copyOf(selectable), owner, object.toString());
    }

    ObjectNode tree() {
        return (ObjectNode) JsonIn.object(json).orElseThrow();
    }

    /** Takes requirements of the forms {@code key}, {@code key=value} and {@code key!=value}. */
    boolean fits(Address list, List<String> requirements) {
        return address.resource().equals(list.resource())
                && (list.namespace().isEmpty() || list.namespace().equals(address.namespace()))
                && requirements.stream()
                        .map(text -> text.split("==?", 2))
                        .allMatch(pair -> pair.length == 1
                                ? selectable.containsKey(pair[0])
                                : pair[1].equals(selectable.get(pair[0].replace("!", ""))) != pair[0].endsWith("!"));
    }
}
