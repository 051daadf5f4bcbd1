package dev.pcmconsole.services.config;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A connection as it is written, not yet checked.
 *
 * @param yaml each key's value as one line of YAML, in the order of the file
 */
public record Draft(Map<String, String> yaml) {
    public static final Draft EMPTY = new Draft(Map.of());

    private static final Pattern PLAIN = Pattern.compile("(?!(?i:null)$)[\\p{L}\\p{N}/_][\\p{L}\\p{N}/_.-]*");

    /** A value in a form that YAML reads back as the same text. */
    public static String quoted(String text) {
        return PLAIN.matcher(text).matches()
                ? text
                : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    /** An empty value removes the key. */
    public Draft with(String key, String value) {
        Map<String, String> next = new LinkedHashMap<>(yaml);
        next.put(key, value);
        next.values().removeIf(String::isBlank);
        return new Draft(Collections.unmodifiableMap(next));
    }

    public Draft withText(String key, String text) {
        return with(key, text.isEmpty() ? "" : quoted(text));
    }

    /** A single value as plain text, any other as YAML, and nothing as the empty text. */
    public String text(String key) {
        return node(key).map(Draft::textOf).orElse("");
    }

    /** The same for a key within a mapping, such as {@code ca} within {@code tls}. */
    public String text(String key, String inner) {
        return mapping(key).text(inner);
    }

    /** The keys within a value. A value that is no mapping has none. */
    public Draft mapping(String key) {
        return node(key).filter(MappingNode.class::isInstance).map(Draft::of).orElse(EMPTY);
    }

    /** The items of a list as plain texts. A single value is a list of one. */
    public List<String> list(String key) {
        return node(key).stream()
                .flatMap(node -> node instanceof SequenceNode list ? list.getValue().stream() : Stream.of(node))
                .map(Draft::textOf)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    /** A {@link Setting.Kind#LABELS} value in either of its forms. A wrong one has no labels. */
    public Map<String, String> labels(String key) {
        Optional<Node> value = node(key);
        try {
            return value.isEmpty() ? Map.of() : Values.labels(new Entry(Path.of(""), 0, key, value.get()), "");
        } catch (ConfigException wrong) {
            return Map.of();
        }
    }

    /** A list in a form that YAML reads back as the same texts. No items give the empty text. */
    public static String listOf(List<String> texts) {
        return texts.isEmpty() ? "" : texts.stream().map(Draft::quoted).collect(Collectors.joining(", ", "[", "]"));
    }

    /** The whole as one line. */
    public String line() {
        return yaml.entrySet().stream()
                .map(entry -> quoted(entry.getKey()) + ": " + entry.getValue())
                .collect(Collectors.joining(", ", "{", "}"));
    }

    static Draft of(Node mapping) {
        Map<String, String> values = new LinkedHashMap<>();
        ((MappingNode) mapping)
                .getValue()
                .forEach(pair -> values.put(asWritten(pair.getKeyNode()), lineOf(pair.getValueNode())));
        return new Draft(Collections.unmodifiableMap(values));
    }

    private Optional<Node> node(String key) {
        return Optional.ofNullable(yaml.get(key)).map(value -> new Yaml().compose(new StringReader(value)));
    }

    private static String textOf(Node node) {
        return node.getTag().equals(Tag.NULL) ? "" : asWritten(node);
    }

    private static String asWritten(Node node) {
        return node instanceof ScalarNode scalar ? scalar.getValue() : lineOf(node);
    }

    private static String lineOf(Node node) {
        if (node.getTag().equals(Tag.NULL)) {
            return "null";
        }
        if (node instanceof SequenceNode list) {
            return list.getValue().stream().map(Draft::lineOf).collect(Collectors.joining(", ", "[", "]"));
        }
        return node instanceof ScalarNode scalar ? quoted(scalar.getValue()) : of(node).line();
    }
}
