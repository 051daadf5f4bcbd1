package dev.pcmconsole.app.kit.chart;

import java.time.Duration;
import java.time.Instant;

/** A stretch of time that charts show. */
public record Window(Instant from, Instant to) {
    private static final Duration SHORTEST = Duration.ofMinutes(1);

    public static Window ending(Instant to, Duration span) {
        return new Window(to.minus(span), to);
    }

    public Duration span() {
        return Duration.between(from, to);
    }

    /** Widened where it is too short to hold two samples. */
    Window legible() {
        return span().compareTo(SHORTEST) < 0 ? ending(to, SHORTEST) : this;
    }
}
