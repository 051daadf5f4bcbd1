package dev.pcmconsole.services.codec;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.gpu.CardIndex;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds any value of the model by reflection, so that a new record or component is tried without a line being added. */
final class RandomValues {
    private static final List<String> TEXTS = List.of("", "train", "训练 🚀", "a\"b\\c\n\0", "null", "7", "NaN");
    private static final List<Double> FRACTIONS =
            List.of(0.0, -0.0, -1.0, 3.0, 1e300, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE);
    private static final List<Class<?>> ARGUMENTS = List.of(
            String.class,
            Integer.class,
            Long.class,
            Double.class,
            Float.class,
            BigDecimal.class,
            Duration.class,
            Instant.class);

    private final Random random;
    private final boolean full;

    /** With {@code full}, nothing is null or empty, so every record and component is reached. */
    RandomValues(long seed, boolean full) {
        random = new Random(seed);
        this.full = full;
    }

    <T> T of(Class<T> type) {
        return type.cast(value(type));
    }

    /** The record with a few of its parts, at any depth, replaced, and its lists reordered, cut and added to. */
    <T extends Record> T changed(T record, Class<T> type) {
        return type.cast(changed(record, (Type) type));
    }

    private Object changed(Object before, Type type) {
        if (before instanceof List<?> list) {
            Type element = ((ParameterizedType) type).getActualTypeArguments()[0];
            List<Object> next = new ArrayList<>();
            list.stream()
                    .filter(any -> random.nextInt(6) > 0)
                    .forEach(item -> next.add(random.nextBoolean() ? item : changed(item, element)));
            if (random.nextBoolean()) {
                next.add(next.isEmpty() || random.nextBoolean() ? value(element) : pick(next));
            }
            if (random.nextInt(4) == 0) {
                Collections.shuffle(next, random);
            }
            return List.copyOf(next);
        }
        if (!(before instanceof Record) || before instanceof Message || random.nextInt(20) == 0) {
            return value(type);
        }
        RecordShape shape = RecordShape.of(before.getClass());
        RecordComponent[] components = before.getClass().getRecordComponents();
        return build(
                before.getClass(),
                shape.parts.stream()
                        .map(part -> {
                            Object was = part.of(before);
                            if (random.nextInt(part.inner() == null ? 4 : 2) > 0) {
                                return was;
                            }
                            return part.nullable() && random.nextInt(4) == 0
                                    ? null
                                    : changed(was, components[part.index()].getGenericType());
                        })
                        .toArray());
    }

    private Object value(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] parts = generic.getActualTypeArguments();
            List<Object> items = Stream.generate(() -> value(parts[0]))
                    .limit(full ? 1 : random.nextInt(3))
                    .toList();
            if (generic.getRawType() == List.class) {
                return items;
            }
            if (generic.getRawType() == Set.class) {
                return Set.copyOf(items);
            }
            if (generic.getRawType() == Map.class) {
                return items.stream().distinct().collect(Collectors.toMap(key -> key, key -> value(parts[1])));
            }
        }
        if (type == Message.class) {
            return message(2);
        }
        if (type instanceof Class<?> plain && plain.isEnum()) {
            return pick(List.of(plain.getEnumConstants()));
        }
        return type instanceof Class<?> plain && plain.isRecord() ? record(plain) : simple(type);
    }

    private Object simple(Type type) {
        return switch (type.getTypeName()) {
            case "java.lang.String" -> pick(TEXTS);
            case "boolean", "java.lang.Boolean" -> full || random.nextBoolean();
            case "int", "java.lang.Integer" -> random.nextInt();
            case "long", "java.lang.Long" -> random.nextLong() >> random.nextInt(64);
            case "double", "java.lang.Double" -> random.nextBoolean() ? pick(FRACTIONS) : random.nextGaussian();
            case "java.lang.Float" -> random.nextFloat();
            case "java.math.BigDecimal" -> BigDecimal.valueOf(random.nextLong(), 3);
            case "java.time.Duration" -> Duration.ofNanos(random.nextLong());
            case "java.time.Instant" -> Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000));
            case "dev.pcmconsole.model.gpu.GpuFrame" -> frame();
            default -> throw new AssertionError("Teach ModelJson and this class the type " + type.getTypeName());
        };
    }

    private Object record(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        Object[] values = Arrays.stream(components)
                .map(part ->
                        !full && part.getAnnotatedType().isAnnotationPresent(Nullable.class) && random.nextInt(4) == 0
                                ? null
                                : value(part.getGenericType()))
                .toArray();
        return build(type, values);
    }

    private Object build(Class<?> type, Object[] values) {
        RecordComponent[] components = type.getRecordComponents();
        for (int i = 0; i < components.length; i++) {
            // Every row comes from somewhere, and its key may be made of that.
            if (components[i].getName().equals("origins") && List.of().equals(values[i])) {
                values[i] = List.of(of(Origin.class));
            }
        }
        try {
            Constructor<?> canonical = type.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            canonical.setAccessible(true);
            return canonical.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Could not build a " + type.getName(), e);
        }
    }

    private Message message(int depth) {
        return new Message(
                pick(TEXTS),
                Stream.generate(() ->
                                depth > 0 && random.nextInt(5) == 0 ? message(depth - 1) : simple(pick(ARGUMENTS)))
                        .limit(random.nextInt(5))
                        .toList());
    }

    private GpuFrame frame() {
        CardIndex cards = new CardIndex(TEXTS.subList(0, random.nextInt(4)));
        GpuFrame.Builder frame =
                new GpuFrame.Builder(of(Instant.class), Duration.ofMillis(random.nextInt(60_000)), cards);
        for (int position = 0; position < cards.size(); position++) {
            for (GpuMetric metric : GpuMetric.values()) {
                frame.set(
                        position,
                        metric,
                        random.nextBoolean() ? Double.NaN : random.nextDouble() * Math.pow(10, random.nextInt(12)));
            }
            if (random.nextBoolean()) {
                frame.hold(position);
            }
        }
        frame.warn(random.nextBoolean() ? List.of() : List.of(message(1)));
        return frame.build();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
