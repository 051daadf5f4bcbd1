package dev.pcmconsole.model.event;

import dev.pcmconsole.model.gpu.Series;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** The GPU load of each participant and tenant as an earlier run recorded it, by their keys. */
public record PastLoad(Map<String, Series> participants, Map<String, Series> tenants) {
    public static final PastLoad NONE = new PastLoad(Map.of(), Map.of());

    /** Samples further apart than this have a gap between them. */
    public static final Duration REACH = Duration.ofMinutes(3);

    /** The recorded samples from {@code from} up to the first live one, and then the live ones. */
    public static Series join(Series past, Instant from, Series live) {
        int first = 0;
        while (first < live.size() && Double.isNaN(live.value(first))) {
            first++;
        }
        long start = first < live.size() ? live.millis(first) : Long.MAX_VALUE;
        LongStream.Builder times = LongStream.builder();
        DoubleStream.Builder values = DoubleStream.builder();
        for (int i = 0; i < past.size() && past.millis(i) < start; i++) {
            if (past.millis(i) >= from.toEpochMilli()) {
                times.add(past.millis(i));
                values.add(past.value(i));
                long next = i + 1 < past.size() ? Math.min(start, past.millis(i + 1)) : start;
                if (next - past.millis(i) > REACH.toMillis()) {
                    times.add(past.millis(i) + 1);
                    values.add(Double.NaN);
                }
            }
        }
        for (int i = first; i < live.size(); i++) {
            times.add(live.millis(i));
            values.add(live.value(i));
        }
        return new Series(times.build().toArray(), values.build().toArray());
    }
}
