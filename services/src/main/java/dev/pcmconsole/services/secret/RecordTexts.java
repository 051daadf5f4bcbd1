package dev.pcmconsole.services.secret;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Edits every text within a record of the model, however deep. It finds the texts by reflection, so that a new field
 * cannot be forgotten. Whatever holds no edited text comes back as the same object, and so stays shared.
 */
class RecordTexts {
    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return Shape.of(type);
        }
    };

    /** {@code textual} has the places of the components that may hold a text. */
    private record Shape(List<Method> accessors, List<Integer> textual, Constructor<?> constructor) {
        static Shape of(Class<?> type) {
            List<Method> accessors = Stream.of(type.getRecordComponents())
                    .map(RecordComponent::getAccessor)
                    .toList();
            try {
                Constructor<?> constructor = type.getDeclaredConstructor(
                        accessors.stream().map(Method::getReturnType).toArray(Class<?>[]::new));
                constructor.setAccessible(true);
                accessors.forEach(accessor -> accessor.setAccessible(true));
                return new Shape(
                        accessors,
                        IntStream.range(0, accessors.size())
                                .filter(i -> !holdsNoText(accessors.get(i).getReturnType()))
                                .boxed()
                                .toList(),
                        constructor);
            } catch (NoSuchMethodException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private final UnaryOperator<String> edit;
    private Map<?, ?> lastUnedited = Map.of();

    RecordTexts(UnaryOperator<String> edit) {
        this.edit = edit;
    }

    /** A subclass may override it to pass over what it has seen before. It throws for a type that it cannot look into, since passing that on might pass on a secret. */
    @SuppressWarnings("ReferenceEquality")
    Object edited(Object value) {
        if (value instanceof String text) {
            return sameIfEqual(text, edit.apply(text));
        }
        // An origin is how a source finds its own record again, and is never shown.
        if (value instanceof Origin) {
            return value;
        }
        if (value instanceof ParticipantRef place) {
            return sameIfEqual(place, new ParticipantRef(place.key(), edit.apply(place.name())));
        }
        if (value instanceof Message message) {
            return sameIfEqual(message, message.mapText(edit));
        }
        if (value instanceof Record record) {
            return editedRecord(record);
        }
        if (value instanceof Collection<?> items) {
            return items.isEmpty() ? items : editedItems(items);
        }
        if (value instanceof Map<?, ?> map) {
            // The cards of a node come in a row, and share one map of labels.
            if (map.isEmpty() || map == lastUnedited) {
                return map;
            }
            Map<Object, Object> copy = new LinkedHashMap<>();
            map.forEach((key, item) -> copy.put(edited(key), edited(item)));
            lastUnedited = copy.equals(map) ? map : Map.of();
            return map == lastUnedited ? map : Collections.unmodifiableMap(copy);
        }
        if (holdsNoText(value.getClass())) {
            return value;
        }
        throw new IllegalArgumentException("The texts in a " + value.getClass().getName() + " cannot be masked");
    }

    private Object editedItems(Collection<?> items) {
        List<Object> copy = new ArrayList<>(items.size());
        items.forEach(item -> copy.add(edited(item)));
        return sameIfEqual(
                items,
                items instanceof Set<?>
                        ? Collections.unmodifiableSet(new LinkedHashSet<>(copy))
                        : Collections.unmodifiableList(copy));
    }

    @SuppressWarnings("ReferenceEquality") // An unedited value is the very same object.
    private Object editedRecord(Record record) {
        Shape shape = SHAPES.get(record.getClass());
        try {
            @Nullable Object[] values = null;
            for (int place : shape.textual()) {
                Object before = shape.accessors().get(place).invoke(record);
                Object after = before == null ? null : edited(before);
                if (after != before) {
                    values = values == null ? valuesOf(record, shape) : values;
                    values[place] = after;
                }
            }
            return values == null ? record : shape.constructor().newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static @Nullable Object[] valuesOf(Record record, Shape shape) throws ReflectiveOperationException {
        @Nullable Object[] values = new Object[shape.accessors().size()];
        for (int place = 0; place < values.length; place++) {
            values[place] = shape.accessors().get(place).invoke(record);
        }
        return values;
    }

    private static Object sameIfEqual(Object before, Object after) {
        return after.equals(before) ? before : after;
    }

    private static boolean holdsNoText(Class<?> type) {
        return type.isPrimitive()
                || Number.class.isAssignableFrom(type)
                || Enum.class.isAssignableFrom(type)
                || type == Boolean.class
                || type == Instant.class
                || type == Duration.class;
    }
}
