package dev.pcmconsole.services.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import okio.Buffer;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * Writes how one record differs from an earlier one, as JSON in columns. Like values then stand together, which is what
 * makes them compress. The manual's page on replay gives the format.
 */
final class DiffWriter {
    /** In a list's edit, the start of a run of elements that the earlier list did not have. */
    static final int NEW = -1;

    private static final ObjectWriter VALUES = ModelJson.MAPPER.writer();

    /** A record that changed, with its position among all the records that the columns are about. */
    private record Pair(int position, @Nullable Object before, Object after) {}

    /** The values of one component that changed. Equal ones are joined into a run at once, since most of a keyframe's are. */
    private static final class Column {
        final IntStream.Builder steps = IntStream.builder();
        final List<@Nullable Object> values = new ArrayList<>();
        private int next;
        private int runLength;

        void add(int position, @Nullable Object value) {
            if (values.isEmpty() || position != next || !Objects.equals(values.get(values.size() - 1), value)) {
                endRun();
                steps.add(position - next);
                values.add(value);
            }
            runLength++;
            next = position + 1;
        }

        void endRun() {
            if (runLength > 1) {
                steps.add(1 - runLength);
            }
            runLength = 0;
        }
    }

    private final JsonGenerator json;

    private DiffWriter(JsonGenerator json) {
        this.json = json;
    }

    /** With no earlier record, it writes the whole of this one. */
    static <R extends Record> ByteString write(@Nullable R before, R after) {
        // In pieces, which the journal then shares: growing and copying one array would take three times the room.
        Buffer bytes = new Buffer();
        // The writer turns half a surrogate pair into "?". Jackson would keep it, and then refuse to read it in a key.
        try (JsonGenerator json =
                ModelJson.MAPPER.createGenerator(new OutputStreamWriter(bytes.outputStream(), UTF_8))) {
            new DiffWriter(json).columns(RecordShape.of(after.getClass()), List.of(new Pair(0, before, after)));
        } catch (IOException e) {
            throw new IllegalArgumentException("The model has a type that cannot be stored", e);
        }
        return bytes.snapshot();
    }

    private void columns(RecordShape shape, List<Pair> changed) throws IOException {
        json.writeStartObject();
        for (RecordShape.Part part : shape.parts) {
            Column column = new Column();
            List<Pair> inside = new ArrayList<>();
            int elements = 0;
            for (Pair pair : changed) {
                Object before = pair.before == null ? part.blank() : part.of(pair.before);
                Object after = part.of(pair.after);
                if (Objects.equals(before, after)) {
                    continue;
                }
                if (part.inner() == null || after == null) {
                    column.add(pair.position, after);
                } else {
                    List<?> list = asList(after);
                    column.add(pair.position, edit(asList(before), list, elements, inside));
                    elements += list.size();
                }
            }
            if (!column.values.isEmpty()) {
                json.writeArrayFieldStart(part.name());
                column(column);
                if (part.inner() != null) {
                    columns(RecordShape.of(part.inner()), inside);
                }
                json.writeEndArray();
            }
        }
        json.writeEndObject();
    }

    private void column(Column column) throws IOException {
        column.endRun();
        int[] steps = column.steps.build().toArray();
        json.writeArray(steps, 0, steps.length);
        json.writeStartArray();
        for (Object value : column.values) {
            value(value);
        }
        json.writeEndArray();
    }

    private void value(@Nullable Object value) throws IOException {
        if (value instanceof String text) {
            json.writeString(text);
        } else if (value instanceof Long number) {
            json.writeNumber(number);
        } else if (value instanceof Instant time && time.getNano() == 0) {
            json.writeNumber(time.getEpochSecond());
        } else if (value instanceof Double figure && figure.equals((double) figure.longValue())) {
            json.writeNumber(figure.longValue());
        } else {
            VALUES.writeValue(json, value);
        }
    }

    /**
     * Returns the later list as runs of the earlier one, each a start and a length, and notes the elements that are new
     * or changed.
     */
    private static List<Integer> edit(List<?> before, List<?> after, int offset, List<Pair> changed) {
        List<Integer> runs = new ArrayList<>(2);
        ListMatcher matcher = new ListMatcher(before);
        int previous = NEW;
        for (int i = 0; i < after.size(); i++) {
            Object element = requireNonNull(after.get(i));
            int from = matcher.take(element, i);
            if (i > 0 && (previous == NEW ? from == NEW : from == previous + 1)) {
                runs.set(runs.size() - 1, runs.get(runs.size() - 1) + 1);
            } else {
                runs.add(from);
                runs.add(1);
            }
            previous = from;
            Object earlier = from == NEW ? null : before.get(from);
            if (!Objects.equals(earlier, element)) {
                changed.add(new Pair(offset + i, earlier, element));
            }
        }
        return runs;
    }

    /** A single record counts as a list of one. */
    private static List<?> asList(@Nullable Object value) {
        return value instanceof List<?> list ? list : value == null ? List.of() : List.of(value);
    }
}
