package dev.pcmconsole.services.codec;

import com.fasterxml.jackson.databind.ObjectReader;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.gpu.CardIndex;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One frame of GPU samples as its differences from the frame before, in Protocol Buffers' numbers of variable length. */
final class FrameBytes {
    /** The order of the columns in the format, whatever becomes of the enum. A new metric needs a new version. */
    private static final List<GpuMetric> METRICS =
            List.of(GpuMetric.LOAD, GpuMetric.MEMORY, GpuMetric.TEMPERATURE, GpuMetric.POWER, GpuMetric.PCIE);

    /** What seldom changes from one frame to the next. */
    private record Heading(List<String> cards, List<Message> warnings) {}

    private final ObjectReader headings;
    private long millis;
    private CardIndex cards = new CardIndex(List.of());
    private List<Message> warnings = List.of();
    private short[][] columns = new short[METRICS.size() + 1][0];

    /** Reads the frames of one source and segment, in their order. */
    FrameBytes(MessageJson.Check check) {
        headings = ModelJson.MAPPER.readerFor(Heading.class).withAttribute(MessageJson.Check.class, check);
    }

    static void write(CodedOutputStream out, @Nullable GpuFrame before, GpuFrame frame) throws IOException {
        out.writeSInt64NoTag(frame.millis() - (before == null ? 0 : before.millis()));
        out.writeSInt64NoTag(frame.period().toMillis());
        GpuFrame base = before != null
                        && Objects.equals(before.cards(), frame.cards())
                        && before.warnings().equals(frame.warnings())
                ? before
                : null;
        out.writeStringNoTag(
                base != null
                        ? ""
                        : ModelJson.MAPPER.writeValueAsString(
                                new Heading(frame.cards().keys(), frame.warnings())));
        for (int column = 0; column <= METRICS.size(); column++) {
            short[] now = column(frame, column);
            short[] was = base == null ? new short[now.length] : column(base, column);
            // Most cards report whole percents and degrees, so the differences have a common factor.
            int factor = 0;
            for (int i = 0; i < now.length && factor != 1; i++) {
                factor = commonDivisor(factor, Math.abs(now[i] - was[i]));
            }
            out.writeUInt32NoTag(factor);
            for (int i = 0; i < now.length && factor != 0; i++) {
                out.writeSInt32NoTag((now[i] - was[i]) / factor);
            }
        }
    }

    GpuFrame read(CodedInputStream in) throws IOException {
        millis += in.readSInt64();
        Duration period = Duration.ofMillis(in.readSInt64());
        String text = in.readString();
        if (!text.isEmpty()) {
            Heading heading = headings.readValue(text);
            cards = new CardIndex(heading.cards);
            warnings = heading.warnings;
            columns = new short[columns.length][cards.size()];
        }
        for (short[] values : columns) {
            int factor = in.readUInt32();
            for (int i = 0; i < values.length && factor != 0; i++) {
                values[i] = (short) (values[i] + factor * in.readSInt32());
            }
        }
        GpuFrame.Builder frame = new GpuFrame.Builder(Instant.ofEpochMilli(millis), period, cards);
        for (int column = 0; column < METRICS.size(); column++) {
            frame.setSteps(METRICS.get(column), columns[column]);
        }
        for (int position = 0; position < cards.size(); position++) {
            if (columns[METRICS.size()][position] != 0) {
                frame.hold(position);
            }
        }
        frame.warn(warnings);
        return frame.build();
    }

    /** After the metrics comes a column that has a 1 for each card that is held. */
    private static short[] column(GpuFrame frame, int column) {
        if (column < METRICS.size()) {
            return frame.steps(METRICS.get(column));
        }
        short[] held = new short[frame.cards().size()];
        for (int position = 0; position < held.length; position++) {
            held[position] = (short) (frame.held(position) ? 1 : 0);
        }
        return held;
    }

    private static int commonDivisor(int a, int b) {
        return b == 0 ? a : commonDivisor(b, a % b);
    }
}
