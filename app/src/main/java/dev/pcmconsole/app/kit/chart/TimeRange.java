package dev.pcmconsole.app.kit.chart;

import java.time.Duration;
import java.time.Instant;

/** A stretch of time that charts show. */
public record TimeRange(Instant from, Instant to) {
    private static final Duration SHORTEST = Duration.ofMinutes(1);

    public static TimeRange ending(Instant to, Duration span) {
        return new TimeRange(to.minus(span), to);
    }

    public Duration span() {
        return Duration.between(from, to);
    }

    /** Widened where it is too short to hold two samples. */
    TimeRange legible() {
        return span().compareTo(SHORTEST) < 0 ? ending(to, SHORTEST) : this;
    }
}
