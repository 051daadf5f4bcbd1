package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;

import java.util.Arrays;
import java.util.Collection;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Repeated readings of one figure. */
final class Readings {
    private final String unit;
    private final double[] sorted;

    private Readings(String unit, double[] values) {
        if (values.length == 0) {
            throw new IllegalArgumentException("Nothing was measured");
        }
        this.unit = unit;
        sorted = Arrays.stream(values).sorted().toArray();
    }

    static Readings of(String unit, double... values) {
        return new Readings(unit, values);
    }

    static <T> Readings of(String unit, Collection<T> runs, ToDoubleFunction<T> figure) {
        return of(unit, runs.stream().mapToDouble(figure).toArray());
    }

    static Readings repeat(String unit, int rounds, IntToDoubleFunction round) {
        return of(unit, IntStream.range(0, rounds).mapToDouble(round).toArray());
    }

    /** Leaves out the first third of the rounds, in which the code is still being compiled. */
    static Readings warm(String unit, int rounds, IntToDoubleFunction round) {
        double[] all = IntStream.range(0, rounds).mapToDouble(round).toArray();
        return of(unit, Arrays.copyOfRange(all, rounds / 3, rounds));
    }

    Readings map(String newUnit, DoubleUnaryOperator change) {
        return of(newUnit, Arrays.stream(sorted).map(change).toArray());
    }

    DoubleStream values() {
        return Arrays.stream(sorted);
    }

    double median() {
        return percentile(50);
    }

    double most() {
        return percentile(100);
    }

    double percentile(double percent) {
        return sorted[(int) Math.max(0, Math.ceil(sorted.length * percent / 100) - 1)];
    }

    double percentUnder(double limit) {
        return 100.0 * Arrays.stream(sorted).filter(value -> value < limit).count() / sorted.length;
    }

    String medianText() {
        return withUnit(median());
    }

    String spreadText() {
        return sorted.length == 1
                ? "1 reading"
                : text("%s to %s, %,d readings", number(sorted[0]), withUnit(most()), sorted.length);
    }

    /** The median and the spread. */
    @Override
    public String toString() {
        return medianText() + " (" + spreadText() + ")";
    }

    String withUnit(double value) {
        return number(value) + (unit.isEmpty() || unit.startsWith("%") ? "" : " ") + unit;
    }

    private static String number(double value) {
        return text(value >= 20 || value == 0 ? "%,.0f" : value >= 1 ? "%.1f" : "%.2f", value);
    }
}
