package dev.pcmconsole.model.serving;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How long requests took.
 *
 * @param bounds in seconds, rising
 * @param rates for each bound, the requests a second that took no longer
 * @param total all requests a second, with those beyond the last bound
 */
public record Histogram(List<Double> bounds, List<Double> rates, double total) {
    /** The other must have the same bounds. */
    Histogram plus(Histogram other) {
        return new Histogram(
                bounds,
                IntStream.range(0, rates.size())
                        .mapToObj(i -> rates.get(i) + other.rates.get(i))
                        .toList(),
                total + other.total);
    }

    /** Interpolates within a bucket, as Prometheus does. Null if there was no request. */
    @Nullable
    Percentile percentile(double share) {
        if (total <= 0 || bounds.isEmpty()) {
            return null;
        }
        double rank = share * total;
        double lower = 0;
        double below = 0;
        for (int i = 0; i < bounds.size(); i++) {
            if (rates.get(i) >= rank) {
                return new Percentile(lower + (bounds.get(i) - lower) * (rank - below) / (rates.get(i) - below), false);
            }
            lower = bounds.get(i);
            below = rates.get(i);
        }
        return new Percentile(lower, true);
    }
}
