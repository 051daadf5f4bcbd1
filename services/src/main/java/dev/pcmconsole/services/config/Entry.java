package dev.pcmconsole.services.config;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.secret.PastedSecrets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A value of the YAML file that knows its own line and key, so that every mistake can name both. */
record Entry(Path file, int line, String key, Node node) {
    /** Spaces of every kind at either end, since a no-break space cannot be seen there. */
    private static final Pattern OUTER_SPACE = Pattern.compile("^[\\s\\p{Z}]++|(?<![\\s\\p{Z}])[\\s\\p{Z}]++$");

    /** A key or a value that looks like a token is masked, since it may have been pasted into the wrong place. */
    ConfigException mistake(Message problem) {
        String value = trimmed();
        // An absolute path is no token, though a folder in it may have a random name.
        Message shown = !value.startsWith("/") && PastedSecrets.looksLikeToken(value)
                ? problem.mapText(text -> text.replace(value, Masking.MASK))
                : problem;
        if (key.isEmpty()) {
            return ConfigException.atLine(file, line, shown);
        }
        String shownKey = PastedSecrets.looksLikeToken(key) ? Masking.MASK : key;
        return new ConfigException(atKey(shownKey, shown), new ConfigException.WrongValue(shownKey, shown));
    }

    /** The mistake of a mapping that lacks a required key. */
    ConfigException lacks(String missing, String example) {
        return new ConfigException(atKey(missing, Message.of("config.missingKey", missing + ": " + example)));
    }

    boolean isEmpty() {
        return node.getTag().equals(Tag.NULL);
    }

    boolean isScalar() {
        return node instanceof ScalarNode;
    }

    /** The text as written, so that a 19-digit id or a user called {@code no} survives. */
    String text(String example) throws ConfigException {
        if (!isEmpty() && !trimmed().isEmpty()) {
            return trimmed();
        }
        throw mistake(Message.of("config.needsValue", key + ": " + example));
    }

    /** For a key that is a name, which a space that cannot be seen would keep from ever matching. */
    String trimmedKey() {
        return OUTER_SPACE.matcher(key).replaceAll("");
    }

    boolean flag() throws ConfigException {
        return switch (Names.lower(text("true"))) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw mistake(Message.of("config.notFlag", text("true")));
        };
    }

    List<Entry> items(String example) throws ConfigException {
        if (isEmpty()) {
            return List.of();
        }
        if (node instanceof SequenceNode list) {
            return list.getValue().stream()
                    .map(item -> new Entry(file, lineOf(item), key, item))
                    .toList();
        }
        throw mistake(Message.of("config.needsList", example));
    }

    Map<String, Entry> children(String example) throws ConfigException {
        if (!(node instanceof MappingNode mapping)) {
            throw mistake(Message.of("config.needsMap", example));
        }
        Map<String, Entry> children = new LinkedHashMap<>();
        for (NodeTuple pair : mapping.getValue()) {
            Node name = pair.getKeyNode();
            String childKey = name instanceof ScalarNode scalar ? scalar.getValue() : "?";
            Entry child = new Entry(file, lineOf(name), childKey, pair.getValueNode());
            Entry earlier = children.put(childKey, child);
            if (earlier != null) {
                throw child.mistake(Message.of("config.repeatedKey", String.valueOf(earlier.line)));
            }
        }
        return children;
    }

    /** The children, none of which may have another key than these. */
    Map<String, Entry> children(String example, Collection<String> allowed) throws ConfigException {
        Map<String, Entry> children = children(example);
        for (Entry child : children.values()) {
            if (!allowed.contains(child.key)) {
                // "token:abc" reads as one key, and its second half may be a secret.
                String[] halves = child.key.split("[:：=]", 2);
                Entry shown = new Entry(file, child.line, halves[0], child.node);
                throw shown.mistake(
                        halves.length > 1 && !PastedSecrets.looksLikeToken(halves[0])
                                ? Message.of("config.needsSpace", halves[0])
                                : Message.of("config.unknownKey", suggestion(child.key, allowed)));
            }
        }
        return children;
    }

    static Message suggestion(String typed, Collection<String> known) {
        return Names.closest(typed, known)
                .map(meant -> Message.of("config.didYouMean", meant))
                .orElseGet(() -> Message.of("config.oneOf", String.join(", ", known)));
    }

    static int lineOf(Node node) {
        return node.getStartMark().getLine() + 1;
    }

    private String trimmed() {
        return node instanceof ScalarNode scalar
                ? OUTER_SPACE.matcher(scalar.getValue()).replaceAll("")
                : "";
    }

    private Message atKey(String shownKey, Message problem) {
        return Message.of("config.atKey", file.toString(), String.valueOf(line), shownKey, problem);
    }
}
