package dev.pcmconsole.services.prometheus;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** One series of a reply. The parser reuses it for the next, so nothing of it may be kept but a copy. */
final class Samples {
    private final Map<String, String> labels = new HashMap<>();
    private double[] seconds = new double[1];
    private double[] values = new double[1];
    private int size;

    Map<String, String> labels() {
        return labels;
    }

    int size() {
        return size;
    }

    double seconds(int index) {
        return seconds[index];
    }

    double value(int index) {
        return values[index];
    }

    void clear() {
        labels.clear();
        size = 0;
    }

    void add(double time, double value) {
        if (size == values.length) {
            seconds = Arrays.copyOf(seconds, size * 2);
            values = Arrays.copyOf(values, size * 2);
        }
        seconds[size] = time;
        values[size++] = value;
    }
}
