package dev.pcmconsole.services.prometheus;

import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The figures of a whole card or of one partition, at one or more instants. NaN is a figure that is missing. */
final class Part {
    private static final Pattern COMPUTE_SLICES = Pattern.compile("(\\d{1,2})g\\.");

    private final int points;
    private final Map<Figure, double[]> figures = new EnumMap<>(Figure.class);
    private final BitSet present = new BitSet();
    private @Nullable String profile;
    private int slices = 1;

    Part(int points) {
        this.points = points;
    }

    void describe(@Nullable String reportedProfile) {
        if (profile == null && reportedProfile != null) {
            profile = reportedProfile;
            Matcher size = COMPUTE_SLICES.matcher(reportedProfile);
            slices = size.find() ? Math.max(1, Integer.parseInt(size.group(1))) : 1;
        }
    }

    /** Series that differ only in their owner repeat one value, so they are not added up. */
    void add(Exporter.Gauge gauge, int point, double reported) {
        present.set(point);
        double value = reported * gauge.scale();
        if (gauge.figure().isPossible(value)) {
            double[] values = figures.computeIfAbsent(gauge.figure(), absent -> missing());
            values[point] = larger(values[point], value);
        }
    }

    boolean presentAt(int point) {
        return present.get(point);
    }

    double get(Figure figure, int point) {
        double[] values = figures.get(figure);
        return values == null ? Double.NaN : values[point];
    }

    /** Older exporters report no reserved memory. */
    double memoryTotal(int point) {
        double reserved = get(Figure.MEMORY_RESERVED, point);
        return get(Figure.MEMORY_USED, point)
                + get(Figure.MEMORY_FREE, point)
                + (Double.isNaN(reserved) ? 0 : reserved);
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

    private double[] missing() {
        double[] values = new double[points];
        Arrays.fill(values, Double.NaN);
        return values;
    }
}
