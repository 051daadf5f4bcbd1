package dev.pcmconsole.services.codec;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.pcmconsole.model.Message;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The components of a record class, and how to build one from what another release stored. A component that is missing,
 * and may not be null, gets the value that says nothing: empty, 0, false or {@code UNKNOWN}.
 */
final class RecordShape {
    private static final Map<Class<?>, RecordShape> KNOWN = new ConcurrentHashMap<>();
    private static final List<Object> BLANKS = List.of(List.of(), Set.of(), Map.of());

    /**
     * @param inner the record that it holds, alone or in a list; null for any other value
     * @param blank the value that need not be stored
     */
    record Part(
            int index,
            String name,
            Method accessor,
            JavaType type,
            boolean nullable,
            @Nullable Class<?> inner,
            @Nullable Object blank) {
        boolean isList() {
            return type.hasRawClass(List.class);
        }

        @Nullable
        Object of(Object record) {
            try {
                return accessor.invoke(record);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("Could not read " + accessor, e);
            }
        }
    }

    final List<Part> parts;
    private final Map<String, Part> byName;
    private final Constructor<?> constructor;

    private RecordShape(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        parts = IntStream.range(0, components.length)
                .mapToObj(index -> partOf(index, components[index]))
                .toList();
        byName = parts.stream().collect(Collectors.toMap(Part::name, part -> part));
        try {
            constructor = type.getDeclaredConstructor(
                    Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(type + " is no record", e);
        }
        constructor.setAccessible(true);
    }

    static RecordShape of(Class<?> type) {
        return KNOWN.computeIfAbsent(type, RecordShape::new);
    }

    /** Null for a component that this release does not have. */
    @Nullable
    Part part(String name) {
        return byName.get(name);
    }

    /** {@code values} has a null for each component that is missing, and is filled in. */
    Object build(@Nullable Object[] values) throws IOException {
        for (int i = 0; i < values.length; i++) {
            if (values[i] == null && !parts.get(i).nullable) {
                values[i] = standIn(parts.get(i));
            }
        }
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            throw new IOException("The values make no " + name(), e);
        }
    }

    /** Records are shared between threads, so their collections must not change. They lose any unknown constant. */
    static @Nullable Object frozen(@Nullable Object value) {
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

    private String name() {
        return constructor.getDeclaringClass().getSimpleName();
    }

    private Object standIn(Part part) throws IOException {
        Class<?> type = part.type.getRawClass();
        if (part.blank != null) {
            return part.blank;
        }
        if (part.inner != null) {
            RecordShape inner = of(part.inner);
            return inner.build(new Object[inner.parts.size()]);
        }
        Stream<?> candidates = type.isEnum()
                ? Arrays.stream(type.getEnumConstants())
                        .filter(constant -> constant.toString().equals("UNKNOWN"))
                : Stream.of("").filter(type::isInstance);
        return candidates
                .findFirst()
                .orElseThrow(() -> new IOException(name() + "." + part.name + " is missing, or has an unknown value"));
    }

    private static Part partOf(int index, RecordComponent component) {
        JavaType type = TypeFactory.defaultInstance().constructType(component.getGenericType());
        Class<?> raw = component.getType();
        Class<?> held = raw == List.class ? type.getContentType().getRawClass() : raw;
        boolean nullable = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
        Object blank = raw.isPrimitive()
                ? Array.get(Array.newInstance(raw, 1), 0)
                : BLANKS.stream().filter(raw::isInstance).findFirst().orElse(null);
        Method accessor = component.getAccessor();
        accessor.setAccessible(true);
        return new Part(
                index,
                component.getName(),
                accessor,
                type,
                nullable,
                held.isRecord() && held != Message.class ? held : null,
                nullable ? null : blank);
    }
}
