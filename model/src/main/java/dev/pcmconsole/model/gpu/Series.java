package dev.pcmconsole.model.gpu;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/** Values over time, oldest first. NaN is a gap. */
public final class Series {
    public static final Series EMPTY = new Series(new long[0], new double[0]);

    private final long[] millis;
    private final double[] values;
    private final double peak;

    /** Keeps the arrays, which the caller must not change again. */
    public Series(long[] millis, double[] values) {
        this.millis = millis;
        this.values = values;
        peak = statistics().getMax();
    }

    public int size() {
        return millis.length;
    }

    public long millis(int index) {
        return millis[index];
    }

    public double value(int index) {
        return values[index];
    }

    public DoubleSummaryStatistics statistics() {
        return Arrays.stream(values).filter(value -> !Double.isNaN(value)).summaryStatistics();
    }

    /** The sample nearest to an instant, or NaN in a gap and further than {@code reach} beyond either end. */
    public double valueAt(long instant, long reach) {
        int found = Arrays.binarySearch(millis, instant);
        if (found >= 0) {
            return values[found];
        }
        int after = -found - 1;
        if (after == 0 || after == millis.length) {
            int end = after == 0 ? 0 : after - 1;
            return millis.length > 0 && Math.abs(millis[end] - instant) <= reach ? values[end] : Double.NaN;
        }
        int nearest = instant - millis[after - 1] <= millis[after] - instant ? after - 1 : after;
        boolean besideGap = Double.isNaN(values[after - 1]) || Double.isNaN(values[after]);
        return besideGap && Math.abs(millis[nearest] - instant) > reach ? Double.NaN : values[nearest];
    }

    /** The greatest value, or negative infinity if there is none. */
    public double peak() {
        return peak;
    }

    /** The samples from one instant to another, both included. */
    public Series between(long from, long to) {
        int first = Arrays.binarySearch(millis, from);
        int last = Arrays.binarySearch(millis, to);
        int start = first < 0 ? -first - 1 : first;
        int end = Math.max(start, last < 0 ? -last - 1 : last + 1);
        return new Series(Arrays.copyOfRange(millis, start, end), Arrays.copyOfRange(values, start, end));
    }
}
