package dev.pcmconsole.app.chart;

import dev.pcmconsole.model.query.Unit;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Chooses round values for the axes. */
final class Ticks {
    private static final long[] TIME_STEPS = {
        10, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400
    };

    private Ticks() {}

    /** From zero to the first round value at or above {@code top}, in at most {@code most} steps. */
    static double[] values(double top, Unit unit, int most) {
        double wanted = Math.max(top, 1);
        // Bytes are round in their own unit: 20 GiB, and not 20,000,000,000.
        double base = unit == Unit.BYTES ? Math.pow(1024, Math.floor(Math.log(wanted) / Math.log(1024))) : 1;
        double least = Math.max(1, wanted / base / Math.max(1, most));
        double magnitude = Math.pow(10, Math.floor(Math.log10(least)));
        double step = base
                * DoubleStream.of(1, 2, 2.5, 5, 10)
                        .map(factor -> factor * magnitude)
                        .filter(candidate -> candidate >= least && candidate == Math.rint(candidate))
                        .findFirst()
                        .orElse(10 * magnitude);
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
                .orElse(86_400);
        long offset = zone.getRules().getOffset(to).getTotalSeconds();
        long first = Math.floorDiv(from.getEpochSecond() + offset, step) * step + step - offset;
        return LongStream.iterate(first, second -> second <= to.getEpochSecond(), second -> second + step)
                .mapToObj(Instant::ofEpochSecond)
                .toList();
    }
}
