package dev.pcmconsole.services.codec;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Applies what {@link DiffWriter} wrote, one difference after another. Records are built only when they are asked for,
 * and only those that have changed since, so a long run of differences costs little more than parsing it.
 */
final class DiffReader<R extends Record> {
    /** Far above any list that a source may report. It keeps a wrong length from taking all memory. */
    private static final int MOST_ELEMENTS = 20_000_000;

    /** A record in the making. A cell of a component that holds records has an array of drafts. */
    private static final class Draft {
        final @Nullable Object[] cells;

        @Nullable
        Object built;

        Draft(RecordShape shape) {
            cells = new Object[shape.parts.size()];
        }
    }

    private final Class<R> type;
    private final Draft root;
    private final ObjectReader values;
    private final Map<JavaType, ObjectReader> readers = new HashMap<>();
    private int[] buffer = new int[64];

    /** {@code check} sees each message, and may give another in its place. */
    DiffReader(Class<R> type, MessageJson.Check check) {
        this.type = type;
        root = new Draft(RecordShape.of(type));
        values = ModelJson.MAPPER.reader().withAttribute(MessageJson.Check.class, check);
    }

    /** After a failure, this reader is of no more use. */
    void apply(byte[] difference) throws IOException {
        try (JsonParser json = ModelJson.MAPPER.createParser(difference)) {
            columns(json, RecordShape.of(type), List.of(root));
        } catch (IndexOutOfBoundsException | IllegalArgumentException | DateTimeException e) {
            throw new IOException("A change does not fit what came before it", e);
        }
    }

    R current() throws IOException {
        return type.cast(build(root, RecordShape.of(type)));
    }

    private void columns(JsonParser json, RecordShape shape, List<Draft> rows) throws IOException {
        expect(json, JsonToken.START_OBJECT);
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            RecordShape.Part part = shape.part(name);
            expect(json, JsonToken.START_ARRAY);
            if (part == null) {
                json.skipChildren();
                continue;
            }
            List<Draft> inside = column(json, part, rows);
            if (part.inner() != null) {
                columns(json, RecordShape.of(part.inner()), inside);
            }
            expect(json, JsonToken.END_ARRAY);
        }
    }

    /** Returns the records inside the cells that it has set. */
    private List<Draft> column(JsonParser json, RecordShape.Part part, List<Draft> rows) throws IOException {
        expect(json, JsonToken.START_ARRAY);
        int[] steps = numbers(json);
        expect(json, JsonToken.START_ARRAY);
        List<Draft> inside = new ArrayList<>();
        Map<Object, Object> shared = new HashMap<>();
        RecordShape inner = part.inner() == null ? null : RecordShape.of(part.inner());
        int position = 0;
        for (int i = 0; i < steps.length; i++) {
            position += steps[i];
            int count = i + 1 < steps.length && steps[i + 1] < 0 ? 1 - steps[++i] : 1;
            Object value = value(json, part);
            if (value instanceof String || value instanceof List<?>) {
                value = shared.computeIfAbsent(value, first -> first);
            }
            for (int end = position + count; position < end; position++) {
                Draft row = rows.get(position);
                row.built = null;
                row.cells[part.index()] = inner != null && value instanceof int[] runs
                        ? edited((Draft[]) row.cells[part.index()], runs, inner, inside)
                        : value;
            }
        }
        expect(json, JsonToken.END_ARRAY);
        return inside;
    }

    private @Nullable Object value(JsonParser json, RecordShape.Part part) throws IOException {
        JsonToken token = json.nextToken();
        if (token == JsonToken.VALUE_NULL) {
            return null;
        }
        if (part.inner() != null) {
            return numbers(json);
        }
        JavaType wanted = part.type();
        if (token == JsonToken.VALUE_STRING && wanted.hasRawClass(String.class)) {
            return json.getText();
        }
        if (token == JsonToken.VALUE_NUMBER_INT && wanted.hasRawClass(Instant.class)) {
            return Instant.ofEpochSecond(json.getLongValue());
        }
        // Most values are numbers, and a reader of the mapper's costs more than parsing one.
        if (token != null
                && token.isNumeric()
                && (wanted.hasRawClass(Double.class) || wanted.hasRawClass(double.class))) {
            return token == JsonToken.VALUE_NUMBER_INT ? (double) json.getLongValue() : json.getDoubleValue();
        }
        if (token == JsonToken.VALUE_NUMBER_INT && (wanted.hasRawClass(Long.class) || wanted.hasRawClass(long.class))) {
            return json.getLongValue();
        }
        return RecordShape.frozen(
                readers.computeIfAbsent(wanted, values::forType).readValue(json));
    }

    private static Draft[] edited(Draft @Nullable [] before, int[] runs, RecordShape shape, List<Draft> all) {
        int first = all.size();
        for (int i = 0; i < runs.length; i += 2) {
            if (runs[i + 1] > MOST_ELEMENTS - all.size() || (before == null && runs[i] != DiffWriter.NEW)) {
                throw new IllegalArgumentException("A run of " + runs[i + 1] + " from " + runs[i]);
            }
            for (int step = 0; step < runs[i + 1]; step++) {
                all.add(before == null || runs[i] == DiffWriter.NEW ? new Draft(shape) : before[runs[i] + step]);
            }
        }
        return before != null && runs.length == 2 && runs[0] == 0 && runs[1] == before.length
                ? before
                : all.subList(first, all.size()).toArray(new Draft[0]);
    }

    private static Object build(Draft draft, RecordShape shape) throws IOException {
        if (draft.built != null) {
            return draft.built;
        }
        @Nullable Object[] components = draft.cells.clone();
        for (int i = 0; i < components.length; i++) {
            if (components[i] instanceof Draft[] drafts) {
                RecordShape.Part part = shape.parts.get(i);
                RecordShape inner = RecordShape.of(requireNonNull(part.inner()));
                Object[] records = new Object[drafts.length];
                for (int at = 0; at < drafts.length; at++) {
                    records[at] = build(drafts[at], inner);
                }
                components[i] = part.isList() ? List.of(records) : records.length == 0 ? null : records[0];
            }
        }
        draft.built = shape.build(components);
        return draft.built;
    }

    /** The rest of an array of whole numbers. */
    private int[] numbers(JsonParser json) throws IOException {
        int count = 0;
        while (json.nextToken() == JsonToken.VALUE_NUMBER_INT) {
            if (count == buffer.length) {
                buffer = Arrays.copyOf(buffer, 2 * count);
            }
            buffer[count++] = json.getIntValue();
        }
        return Arrays.copyOf(buffer, count);
    }

    private static void expect(JsonParser json, JsonToken wanted) throws IOException {
        if (json.nextToken() != wanted) {
            throw new IOException("Expected " + wanted + ", and found " + json.currentToken());
        }
    }
}
