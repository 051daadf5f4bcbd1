package dev.pcmconsole.services.demo.prometheus;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** One series over all steps of a query. NaN stands for a step without a sample, so 0/0 is a gap here. */
final class Series {
    private final String name;
    private final Labels labels;
    private final double[] values;

    Series(String name, Labels labels, int steps, IntToDoubleFunction value) {
        this(name, labels, new double[steps]);
        Arrays.setAll(values, value);
    }

    private Series(String name, Labels labels, double[] values) {
        this.name = name;
        this.labels = labels;
        this.values = values;
    }

    Series as(String newName, Labels newLabels) {
        return new Series(newName, newLabels, values);
    }

    /** The metric's name, which is empty once arithmetic or an aggregation has dropped it. */
    String name() {
        return name;
    }

    Labels labels() {
        return labels;
    }

    double at(int step) {
        return values[step];
    }

    boolean has(int step) {
        return !Double.isNaN(values[step]);
    }

    boolean hasAny() {
        return has(0) || IntStream.range(0, values.length).anyMatch(this::has);
    }

    Series with(String newName, IntToDoubleFunction value) {
        return new Series(newName, labels, values.length, value);
    }
}
