package dev.pcmconsole.services.prometheus;

import java.util.Arrays;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The figures of a whole card or of one partition, at one or more instants. NaN is a figure that is missing. */
final class PartFigures {
    private static final Pattern COMPUTE_SLICES = Pattern.compile("(\\d{1,2})g\\.");

    private final Exporter exporter;
    private final int points;
    private final double[][] byGauge;
    private final BitSet present = new BitSet();
    private @Nullable String profile;
    private int slices = 1;

    PartFigures(Exporter exporter, int points) {
        this.exporter = exporter;
        this.points = points;
        byGauge = new double[exporter.gauges().size()][];
    }

    void describe(@Nullable String reportedProfile) {
        if (profile == null && reportedProfile != null) {
            profile = reportedProfile;
            Matcher size = COMPUTE_SLICES.matcher(reportedProfile);
            slices = size.find() ? Math.max(1, Integer.parseInt(size.group(1))) : 1;
        }
    }

    /** Series that differ only in their owner repeat one value, so they are not added up. */
    void add(Gauge gauge, int point, double reported) {
        present.set(point);
        int position = exporter.positionOf(gauge);
        if (byGauge[position] == null) {
            byGauge[position] = new double[points];
            Arrays.fill(byGauge[position], Double.NaN);
        }
        byGauge[position][point] = larger(byGauge[position][point], exporter.value(gauge, reported));
    }

    boolean presentAt(int point) {
        return present.get(point);
    }

    double get(Figure figure, int point) {
        double value = Double.NaN;
        for (int position : exporter.positionsOf(figure)) {
            value = byGauge[position] == null ? value : figure.join(value, byGauge[position][point]);
        }
        return value;
    }

    /** Older exporters report no reserved memory. */
    double memoryTotal(int point) {
        double total = get(Figure.MEMORY_TOTAL, point);
        double reserved = get(Figure.MEMORY_RESERVED, point);
        return Double.isNaN(total)
                ? get(Figure.MEMORY_USED, point)
                        + get(Figure.MEMORY_FREE, point)
                        + (Double.isNaN(reserved) ? 0 : reserved)
                : total;
    }

    @Nullable
    String profile() {
        return profile;
    }

    int slices() {
        return slices;
    }

    static double larger(double a, double b) {
        return Double.isNaN(a) || b > a ? b : a;
    }

    static @Nullable Double known(double value) {
        return Double.isNaN(value) ? null : value;
    }

    static @Nullable Long whole(double value) {
        return Double.isNaN(value) ? null : Math.round(value);
    }
}
