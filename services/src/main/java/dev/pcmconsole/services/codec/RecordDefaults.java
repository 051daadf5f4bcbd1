package dev.pcmconsole.services.codec;

import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.deser.impl.PropertyValueBuffer;
import dev.pcmconsole.model.Message;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a record from JSON that another release wrote. A component that is missing, and may not be null, gets the
 * value that says nothing: empty, or {@code UNKNOWN}. Jackson has turned an unknown enum constant into null by then.
 */
final class RecordDefaults extends ValueInstantiator.Delegating {
    private static final long serialVersionUID = 1;

    private record Component(String name, Class<?> type, boolean nullable) {}

    private final transient List<Component> components;

    RecordDefaults(ValueInstantiator constructor, Class<?> record) {
        super(constructor);
        components = Arrays.stream(record.getRecordComponents())
                .map(part -> new Component(
                        record.getSimpleName() + "." + part.getName(),
                        part.getType(),
                        part.getAnnotatedType().isAnnotationPresent(Nullable.class)))
                .toList();
    }

    @Override
    public Object createFromObjectWith(
            DeserializationContext context, SettableBeanProperty[] properties, PropertyValueBuffer read)
            throws IOException {
        Object[] values = read.getParameters(properties);
        for (int i = 0; i < values.length; i++) {
            if (values[i] != null) {
                values[i] = frozen(values[i]);
            } else if (!components.get(i).nullable()) {
                values[i] = blank(components.get(i), context);
            }
        }
        return delegate().createFromObjectWith(context, values);
    }

    /** Readings are shared between threads, so their collections must not change. They lose any unknown constant. */
    private static Object frozen(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().filter(Objects::nonNull).toList();
        }
        if (value instanceof Set<?> set) {
            return set.stream().filter(Objects::nonNull).collect(Collectors.toUnmodifiableSet());
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> known = new LinkedHashMap<>(map);
            known.entrySet().removeIf(entry -> entry.getKey() == null || entry.getValue() == null);
            return known.isEmpty() ? Map.of() : Collections.unmodifiableMap(known);
        }
        return value;
    }

    private static Object blank(Component component, DeserializationContext context) throws IOException {
        Class<?> type = component.type();
        if (type.isRecord() && type != Message.class) {
            return context.readTreeAsValue(context.getNodeFactory().objectNode(), type);
        }
        Stream<?> candidates = type.isEnum()
                ? Arrays.stream(type.getEnumConstants())
                        .filter(constant -> constant.toString().equals("UNKNOWN"))
                : Stream.of("", List.of(), Set.of(), Map.of()).filter(type::isInstance);
        return candidates
                .findFirst()
                .orElseThrow(() ->
                        JsonMappingException.from(context, component.name() + " is missing, or has an unknown value"));
    }
}
