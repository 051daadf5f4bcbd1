package dev.pcmconsole.services.codec;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.pcmconsole.model.Message;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/**
 * A message as JSON: {@code [key, argument...]}. A string, an int, a finite double and a message stand as they are. Any
 * other argument is an object whose one field names its type, such as <code>{"duration": "PT5S"}</code>.
 */
public final class MessageJson {
    private record Type(String name, Class<?> of, Function<String, Object> parse) {}

    private static final List<Type> TYPES = List.of(
            new Type("long", Long.class, Long::valueOf),
            new Type("short", Short.class, Short::valueOf),
            new Type("byte", Byte.class, Byte::valueOf),
            new Type("float", Float.class, Float::valueOf),
            new Type("double", Double.class, Double::valueOf),
            new Type("bigInteger", BigInteger.class, BigInteger::new),
            new Type("bigDecimal", BigDecimal.class, BigDecimal::new),
            new Type("duration", Duration.class, Duration::parse),
            new Type("instant", Instant.class, Instant::parse));

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /** Sees each message, however deep, with its JSON, and may give another in its place. */
    public interface Check {
        Check NONE = (message, stored) -> message;

        Message apply(Message message, JsonNode stored);
    }

    private MessageJson() {}

    /** Keeps the type and the precision of every argument. */
    static ArrayNode write(Message message) {
        return write(message, MessageJson::exact);
    }

    /** The forms that version 1 of the history allows: times in milliseconds, and numbers without their types. */
    public static ArrayNode writeForHistory(Message message) {
        return write(message, MessageJson::rounded);
    }

    /**
     * Reads what either method wrote.
     *
     * @throws IllegalArgumentException if the JSON is no message
     */
    public static Message read(JsonNode array, Check check) {
        if (!array.path(0).isTextual()) {
            throw new IllegalArgumentException("A message has no key");
        }
        List<Object> arguments = array.valueStream()
                .skip(1)
                .map(node -> node.isArray() ? read(node, check) : argument(node))
                .toList();
        return check.apply(new Message(array.path(0).asText(), arguments), array);
    }

    private static ArrayNode write(Message message, Function<Object, JsonNode> form) {
        ArrayNode array = NODES.arrayNode().add(message.key());
        message.arguments()
                .forEach(argument ->
                        array.add(argument instanceof Message inner ? write(inner, form) : form.apply(argument)));
        return array;
    }

    private static JsonNode exact(Object argument) {
        if (argument instanceof Integer || (argument instanceof Double fraction && Double.isFinite(fraction))) {
            return rounded(argument);
        }
        return TYPES.stream()
                .filter(type -> type.of().isInstance(argument))
                .findFirst()
                .<JsonNode>map(type -> NODES.objectNode().put(type.name(), argument.toString()))
                .orElseGet(() -> rounded(argument));
    }

    private static JsonNode rounded(Object argument) {
        if (argument instanceof Duration length) {
            return NODES.objectNode().put("millis", length.toMillis());
        }
        if (argument instanceof Instant time) {
            return NODES.objectNode().put("at", time.toEpochMilli());
        }
        if (argument instanceof Double fraction) {
            return NODES.numberNode(fraction.doubleValue());
        }
        return argument instanceof Number whole
                ? NODES.numberNode(whole.longValue())
                : NODES.textNode(argument.toString());
    }

    /** An argument of a type that a later release added is shown as its JSON. */
    private static Object argument(JsonNode node) {
        if (!node.isObject()) {
            return node.isNumber() ? node.numberValue() : node.asText();
        }
        if (node.has("at")) {
            return Instant.ofEpochMilli(node.path("at").asLong());
        }
        if (node.has("millis")) {
            return Duration.ofMillis(node.path("millis").asLong());
        }
        return TYPES.stream()
                .filter(type -> node.has(type.name()))
                .findFirst()
                .map(type -> type.parse().apply(node.path(type.name()).asText()))
                .orElseGet(node::toString);
    }

    static final class Writer extends JsonSerializer<Message> {
        @Override
        public void serialize(Message message, JsonGenerator json, SerializerProvider provider) throws IOException {
            provider.defaultSerializeValue(write(message), json);
        }
    }

    static final class Reader extends JsonDeserializer<Message> {
        @Override
        public Message deserialize(JsonParser json, DeserializationContext context) throws IOException {
            return read(
                    context.readTree(json),
                    context.getAttribute(Check.class) instanceof Check check ? check : Check.NONE);
        }
    }
}
