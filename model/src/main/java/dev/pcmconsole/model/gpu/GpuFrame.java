package dev.pcmconsole.model.gpu;

import dev.pcmconsole.model.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All cards of one source at one instant, at up to 16 bits a figure. */
public final class GpuFrame {
    private static final int METRICS = GpuMetric.values().length;
    private static final short MISSING = PackedTable.MISSING;
    /** After the metrics comes a column that has a value only for the cards that are held. */
    private static final int HELD = METRICS;

    private static final int COLUMNS = METRICS + 1;

    private final long millis;
    private final long periodMillis;
    private final CardIndex cards;
    private final long[] packed;
    private final List<Message> warnings;

    private GpuFrame(Builder builder) {
        millis = builder.millis;
        periodMillis = builder.periodMillis;
        cards = builder.cards;
        packed = PackedTable.pack(builder.values, COLUMNS);
        warnings = builder.warnings;
    }

    static GpuFrame of(Instant time, Duration period, List<Gpu> readings, @Nullable GpuFrame previous) {
        CardIndex index = previous != null && previous.cards.holdsAll(readings)
                ? previous.cards
                : new CardIndex(readings.stream().map(Gpu::key).toList());
        Builder frame = new Builder(time, period, index);
        for (Gpu card : readings) {
            int position = index.of(card.key());
            for (GpuMetric metric : GpuMetric.values()) {
                Number value = metric.of(card);
                if (value != null) {
                    frame.set(position, metric, value.doubleValue());
                }
            }
            if (!card.owners().isEmpty()) {
                frame.hold(position);
            }
        }
        return frame.build();
    }

    public long millis() {
        return millis;
    }

    /** The time after which the next frame is due. */
    public Duration period() {
        return Duration.ofMillis(periodMillis);
    }

    public CardIndex cards() {
        return cards;
    }

    /** What the server said of the reply that this frame is from, such as that it is incomplete. */
    public List<Message> warnings() {
        return warnings;
    }

    /** The value, or NaN where there is none. */
    public double value(int position, GpuMetric metric) {
        short stored = position < 0 ? MISSING : PackedTable.get(packed, position, metric.ordinal());
        return stored == MISSING ? Double.NaN : metric.fromSteps(stored);
    }

    /** One metric of all cards as it is stored: in multiples of its resolution, with the least short for a gap. */
    public short[] steps(GpuMetric metric) {
        short[] steps = new short[cards.size()];
        for (int position = 0; position < steps.length; position++) {
            steps[position] = PackedTable.get(packed, position, metric.ordinal());
        }
        return steps;
    }

    public boolean held(int position) {
        return position >= 0 && PackedTable.get(packed, position, HELD) != MISSING;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GpuFrame frame
                && millis == frame.millis
                && periodMillis == frame.periodMillis
                && Arrays.equals(packed, frame.packed)
                && cards.equals(frame.cards)
                && warnings.equals(frame.warnings);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(millis);
    }

    /** Whether samples are missing between this frame and a later instant. One late poll is not a gap. */
    boolean leavesGapBefore(long laterMillis) {
        return laterMillis - millis > periodMillis * 5 / 2;
    }

    boolean covers(long otherMillis) {
        return Math.abs(otherMillis - millis) <= periodMillis;
    }

    /** Collects the values of one frame. What is not set is missing. */
    public static final class Builder {
        private final long millis;
        private final long periodMillis;
        private final CardIndex cards;
        private final short[] values;
        private List<Message> warnings = List.of();

        /** The period is the time after which the next frame is due. */
        public Builder(Instant time, Duration period, CardIndex cards) {
            this.millis = time.toEpochMilli();
            this.periodMillis = period.toMillis();
            this.cards = cards;
            values = new short[cards.size() * COLUMNS];
            Arrays.fill(values, MISSING);
        }

        public void set(int position, GpuMetric metric, double value) {
            double steps = metric.toSteps(value);
            values[position * COLUMNS + metric.ordinal()] =
                    Math.abs(steps) <= Short.MAX_VALUE ? (short) steps : MISSING;
        }

        /** The reverse of {@link GpuFrame#steps}. */
        public void setSteps(GpuMetric metric, short[] steps) {
            if (steps.length != cards.size()) {
                throw new IllegalArgumentException(
                        steps.length + " values of " + metric + " for " + cards.size() + " cards");
            }
            for (int position = 0; position < steps.length; position++) {
                values[position * COLUMNS + metric.ordinal()] = steps[position];
            }
        }

        public void hold(int position) {
            values[position * COLUMNS + HELD] = 0;
        }

        public void warn(List<Message> given) {
            warnings = List.copyOf(given);
        }

        public GpuFrame build() {
            return new GpuFrame(this);
        }
    }
}
