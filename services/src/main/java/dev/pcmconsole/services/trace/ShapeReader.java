package dev.pcmconsole.services.trace;

import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Adds replies to a shape. No value is kept, but for the listed words of fields that hold a state. */
final class ShapeReader {
    private static final int DEEPEST = 14;
    private static final int MOST_PLACES = 3000;

    /** Each is the last word of a key. */
    private static final Set<String> OF_STATES =
            Set.of("state", "status", "phase", "health", "type", "kind", "unit", "dict", "code");

    private static final Set<String> OF_SECRETS =
            Set.of("password", "passwd", "secret", "token", "key", "ak", "sk", "jwt");
    private static final Set<String> OF_MAPS =
            Set.of("labels", "annotations", "selector", "map", "env", "envs", "environment");
    private static final Set<String> OF_NAMES = Set.of(
            "name",
            "nickname",
            "username",
            "hostname",
            "user",
            "owner",
            "account",
            "tenant",
            "namespace",
            "partition",
            "partitions",
            "queue",
            "qos",
            "reservation",
            "cluster",
            "node",
            "nodes",
            "host",
            "pod",
            "job",
            "dataset",
            "datasets");

    /** Prometheus calls a metric so. */
    private static final String METRIC = "__name__";

    private final Set<String> names;
    private final Map<String, String> lastWords = new HashMap<>();
    private int places;

    /** {@code names} takes each name that is made of listed words, such as a user called {@code admin}. */
    ShapeReader(Set<String> names) {
        this.names = names;
    }

    /** Reads the value at whose first token the parser stands. */
    void read(JsonParser json, Shape root, Expected expected) throws IOException {
        read(json, root, "", expected, 0);
    }

    private void read(JsonParser json, Shape shape, String key, Expected expected, int depth) throws IOException {
        shape.values++;
        String last = lastWords.size() < MOST_PLACES ? lastWords.computeIfAbsent(key, Words::last) : Words.last(key);
        JsonToken token = json.currentToken();
        if (token.isStructStart() && (depth == DEEPEST || OF_SECRETS.contains(last))) {
            shape.add(token == JsonToken.START_ARRAY ? "list" : "object");
            json.skipChildren();
        } else if (token == JsonToken.START_OBJECT) {
            readMembers(json, shape, OF_MAPS.contains(last), expected, depth);
        } else if (token == JsonToken.START_ARRAY) {
            long length = 0;
            for (; json.nextToken() != JsonToken.END_ARRAY; length++) {
                shape.element = requireNonNullElseGet(shape.element, Shape::new);
                read(json, shape.element, key, expected, depth + 1);
            }
            shape.add("list", length);
        } else if (token == JsonToken.VALUE_NULL || token.isBoolean()) {
            shape.add(token.isBoolean() ? "boolean" : "null");
        } else if (OF_SECRETS.contains(last) && json.getTextLength() > 0) {
            shape.add(token.isNumeric() ? "number" : "text");
        } else {
            readScalar(token, json.getText(), shape, key, last);
        }
    }

    private void readMembers(JsonParser json, Shape shape, boolean map, Expected expected, int depth)
            throws IOException {
        shape.objects++;
        long count = 0;
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName(), count++) {
            String shown = map ? Words.HIDDEN : shown(key, shape, expected);
            json.nextToken();
            if (shape.members.containsKey(shown) || ++places <= MOST_PLACES) {
                // The key as it came tells what its value is, unless it is itself a name.
                read(
                        json,
                        shape.members.computeIfAbsent(shown, any -> new Shape()),
                        map ? "" : key,
                        expected,
                        depth + 1);
            } else {
                json.skipChildren();
            }
        }
        shape.add("object", count);
    }

    private static String shown(String key, Shape shape, Expected expected) {
        // The last is the number of a protobuf field that has no name here.
        return shape.members.containsKey(key) || expected.names(key) || key.matches("#\\d{1,4}")
                ? key
                : Words.shownKey(key);
    }

    private void readScalar(JsonToken token, String text, Shape shape, String key, String last) {
        if (token == JsonToken.VALUE_STRING) {
            shape.addText(text);
        } else if (token == JsonToken.VALUE_NUMBER_INT) {
            shape.add("integer", text.length());
        } else {
            shape.add("decimal");
        }
        if (key.equals(METRIC) || OF_STATES.contains(last)) {
            boolean code = text.matches(key.equals("code") && token.isNumeric() ? "-?\\d{1,6}" : "-?\\d{1,3}");
            shape.addWord(code ? text : Words.shownState(text));
        } else if (OF_NAMES.contains(last)
                && names.size() < MOST_PLACES
                && Words.shown(text).equals(text)) {
            names.add(text);
        }
    }
}
