package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.model.query.Unit;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Chooses round values for the axes. */
final class Ticks {
    private static final long[] TIME_STEPS = {
        10, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400, 172_800, 345_600
    };

    private Ticks() {}

    /** From zero to the first round value at or above {@code top}, in at most {@code most} steps. */
    static double[] values(double top, Unit unit, int most) {
        // A figure that is no count may lie far below one, so its steps are whole milliseconds or hundredths.
        if (top > 0 && top < 5 && (unit == Unit.RATE || unit == Unit.LATENCY || unit == Unit.FINE_PERCENT)) {
            double parts = unit == Unit.LATENCY ? 1000 : 100;
            return DoubleStream.of(values(top * parts, Unit.COUNT, most))
                    .map(tick -> tick / parts)
                    .toArray();
        }
        double wanted = Math.max(top, 1);
        // Bytes are round in their own unit: 20 GiB, and not 20,000,000,000.
        double base = unit == Unit.BYTES || unit == Unit.BYTES_PER_SECOND
                ? Math.pow(1024, Math.floor(Math.log(wanted) / Math.log(1024)))
                : 1;
        double least = Math.max(1, wanted / base / Math.max(1, most));
        double magnitude = Math.pow(10, Math.floor(Math.log10(least)));
        // Of the steps that are few enough, the one that wastes the least room above the top.
        double step = DoubleStream.of(1, 2, 2.5, 4, 5, 10)
                .map(factor -> factor * magnitude)
                .filter(candidate -> candidate >= least && candidate == Math.rint(candidate))
                .mapToObj(candidate -> candidate * base)
                .min(Comparator.comparingDouble(candidate -> Math.ceil(wanted / candidate - 1e-9) * candidate))
                .orElse(10 * magnitude * base);
        return IntStream.rangeClosed(0, (int) Math.ceil(wanted / step - 1e-9))
                .mapToDouble(i -> i * step)
                .toArray();
    }

    /** Instants that are round in local time. */
    static List<Instant> times(Instant from, Instant to, ZoneId zone, int most) {
        long span = Duration.between(from, to).toSeconds();
        long step = Arrays.stream(TIME_STEPS)
                .filter(seconds -> span <= seconds * Math.max(1, most))
                .findFirst()
                .orElse(604_800);
        // Steps are counted on the wall clock, so that they stay round across a change of the offset.
        long start = LocalDateTime.ofInstant(from, zone).toEpochSecond(ZoneOffset.UTC);
        return LongStream.iterate(Math.floorDiv(start, step) * step + step, second -> second + step)
                .mapToObj(second -> LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC)
                        .atZone(zone)
                        .toInstant())
                .takeWhile(tick -> !tick.isAfter(to))
                .filter(tick -> tick.isAfter(from))
                .distinct()
                .toList();
    }
}
