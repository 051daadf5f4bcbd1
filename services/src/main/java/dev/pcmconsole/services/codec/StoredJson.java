package dev.pcmconsole.services.codec;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.alert.Finding;
import dev.pcmconsole.model.alert.Severity;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Messages and findings as JSON. A message is kept as {@code [key, argument...]}, to be read in any language. */
public final class StoredJson {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final ObjectMapper json = new ObjectMapper();
    private final Function<Message, String> words;
    private final Map<String, Boolean> known = new ConcurrentHashMap<>();

    /** {@code words} throws for a message that this release has no text for. */
    public StoredJson(Function<Message, String> words) {
        this.words = words;
    }

    public static ArrayNode write(Message message) {
        return MessageJson.writeForHistory(message);
    }

    public static ObjectNode write(Finding finding) {
        ObjectNode node = NODES.objectNode()
                .put("rule", Names.of(finding.rule()))
                .put("severity", Names.of(finding.severity()))
                .put("subject", finding.subject());
        node.set("headline", write(finding.headline()));
        node.set("detail", write(finding.detail()));
        Optional.ofNullable(finding.link())
                .ifPresent(link -> node.putObject("link")
                        .put("kind", Names.of(link.kind()))
                        .put("key", link.key())
                        .put("filter", link.filter()));
        Optional.ofNullable(finding.participant())
                .ifPresent(place ->
                        node.putObject("participant").put("key", place.key()).put("name", place.name()));
        finding.tenants().forEach(node.putArray("tenants")::add);
        finding.members().forEach(node.putArray("members")::add);
        finding.sources().forEach(node.putArray("sources")::add);
        return node;
    }

    public Message message(String text) {
        return message(parse(text));
    }

    public Finding finding(String id, String text) {
        JsonNode node = parse(text);
        JsonNode link = node.get("link");
        JsonNode place = node.get("participant");
        return new Finding(
                id,
                constant(AlertRule.class, node.path("rule").asText()),
                constant(Severity.class, node.path("severity").asText()),
                node.path("subject").asText(),
                message(node.path("headline")),
                message(node.path("detail")),
                null,
                link == null
                        ? null
                        : new Link(
                                constant(RowKind.class, link.path("kind").asText()),
                                link.path("key").textValue(),
                                link.path("filter").asText()),
                place == null
                        ? null
                        : new ParticipantRef(
                                place.path("key").asText(), place.path("name").asText()),
                texts(node.path("tenants")),
                texts(node.path("members")),
                texts(node.path("sources")));
    }

    private JsonNode parse(String text) {
        try {
            return json.readTree(text);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("A record is not valid JSON", e);
        }
    }

    private Message message(JsonNode array) {
        return MessageJson.read(array, this::known);
    }

    /** A message whose key this release does not know is shown as its stored JSON. */
    public Message known(Message message, JsonNode stored) {
        return known.computeIfAbsent(message.key() + stored.size(), shape -> readable(message))
                ? message
                : Message.verbatim(stored.toString());
    }

    private boolean readable(Message message) {
        try {
            return words.apply(message) != null;
        } catch (RuntimeException unknown) {
            return false;
        }
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String name) {
        return Enum.valueOf(type, name.toUpperCase(Locale.ROOT));
    }
}
