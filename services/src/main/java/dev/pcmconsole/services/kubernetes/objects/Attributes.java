package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.system.Memo;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the kinds of value that Kubernetes objects hold. */
public final class Attributes {
    private static final Pattern QUANTITY =
            Pattern.compile("([+-]?(?:\\d{1,40}(?:\\.\\d*)?|\\.\\d+)(?:[eE][+-]?\\d{1,2})?)([numkMGTPE]|[KMGTPE]i)?");
    private static final String SUFFIXES = "num kMGTPE";

    private static final Memo<Double> QUANTITIES = new Memo<>(Attributes::parseQuantity);

    private Attributes() {}

    public static @Nullable String text(JsonNode node) {
        return node.isValueNode() && !node.isNull() ? Names.blankToNull(node.asText()) : null;
    }

    /** For a text that many objects repeat. */
    static @Nullable String shared(JsonNode node) {
        String text = text(node);
        return text == null ? null : text.intern();
    }

    public static @Nullable Instant time(JsonNode node) {
        String text = text(node);
        if (text == null) {
            return null;
        }
        // Nearly all are whole seconds in UTC, and the general parser is slow.
        if (text.length() == 20 && text.charAt(19) == 'Z') {
            return LocalDateTime.of(
                            digits(text, 0, 4),
                            digits(text, 5, 7),
                            digits(text, 8, 10),
                            digits(text, 11, 13),
                            digits(text, 14, 16),
                            digits(text, 17, 19))
                    .toInstant(ZoneOffset.UTC);
        }
        return Instant.parse(text);
    }

    /** A number, or a text such as {@code 500m}, {@code 4Gi} or {@code 1e3}. One that is absent is 0. */
    public static double quantity(JsonNode node) {
        return node.isTextual() ? QUANTITIES.of(node.asText()) : node.asDouble();
    }

    private static double parseQuantity(String text) {
        Matcher parts = QUANTITY.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("“" + Masking.excerpt(text) + "”");
        }
        double number = Double.parseDouble(parts.group(1));
        String suffix = parts.group(2);
        if (suffix == null) {
            return number;
        }
        int power = SUFFIXES.indexOf(suffix.charAt(0) == 'K' ? 'k' : suffix.charAt(0)) - SUFFIXES.indexOf(' ');
        double unit = Math.pow(suffix.length() == 2 ? 1024 : 1000, Math.abs(power));
        return power < 0 ? number / unit : number * unit;
    }

    static Map<String, String> labels(JsonNode object) {
        Map<String, String> labels = new HashMap<>();
        object.path("metadata")
                .path("labels")
                .properties()
                .forEach(label ->
                        labels.put(label.getKey(), label.getValue().asText().intern()));
        return Map.copyOf(labels);
    }

    /** The condition of that type, or a missing node. */
    public static JsonNode condition(JsonNode object, String type) {
        for (JsonNode condition : object.path("status").path("conditions")) {
            if (condition.path("type").asText().equals(type)) {
                return condition;
            }
        }
        return MissingNode.getInstance();
    }

    public static boolean is(JsonNode condition, String status) {
        return condition.path("status").asText().equals(status);
    }

    /** A condition's message, else its reason. */
    static @Nullable String words(JsonNode condition) {
        return excerpt(condition.has("message") ? condition.path("message") : condition.path("reason"));
    }

    /** The first of these conditions that is true, or a missing node. */
    static JsonNode firstTrue(JsonNode object, String... types) {
        return Stream.of(types)
                .map(type -> condition(object, type))
                .filter(found -> is(found, "True"))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    /** As {@code BackoffLimitExceeded: Job has reached the specified backoff limit}, or whichever part there is. */
    static @Nullable String reasonAndWords(JsonNode condition) {
        String reason = excerpt(condition.path("reason"));
        String message = excerpt(condition.path("message"));
        return reason == null ? message : message == null ? reason : reason + ": " + message;
    }

    /** A text that someone else wrote, masked and cut short. */
    static @Nullable String excerpt(JsonNode node) {
        String text = text(node);
        return text == null ? null : Masking.excerpt(text);
    }

    /** Who submitted it through arena. */
    static @Nullable String user(JsonNode object) {
        return shared(object.path("metadata").path("annotations").path("arena.kubeflow.org/username"));
    }

    private static int digits(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }
}
