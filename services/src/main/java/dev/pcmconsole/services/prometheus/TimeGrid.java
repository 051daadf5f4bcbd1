package dev.pcmconsole.services.prometheus;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * The instants of a range query. They are counted back from the end, so that the last one is the very time asked for.
 */
record TimeGrid(Instant start, Duration step, int points) {
    static final Duration FINEST_STEP = Duration.ofSeconds(30);

    /** The limit for one query. It keeps a reply near 12 MB, and allows an hour of 5,000 cards at the finest step. */
    private static final long MOST_SAMPLES = 600_000;

    static TimeGrid of(Instant from, Instant to, long series, int mostPoints) {
        long span = Math.max(0, Duration.between(from, to).toSeconds());
        long mostSteps = Math.min(
                Math.min(mostPoints, ResultParser.MOST_POINTS - 1), Math.max(1, MOST_SAMPLES / Math.max(1, series)));
        long finestSteps = span / FINEST_STEP.toSeconds();
        Duration step = FINEST_STEP.multipliedBy(Math.max(1, (finestSteps + mostSteps - 1) / mostSteps));
        long steps = span / step.toSeconds();
        return new TimeGrid(to.truncatedTo(ChronoUnit.SECONDS).minus(step.multipliedBy(steps)), step, (int) steps + 1);
    }

    Instant time(int point) {
        return start.plus(step.multipliedBy(point));
    }

    /** The point nearest to a sample's time, or -1 outside the range. Caches in front of a server shift the times. */
    int pointAt(double seconds) {
        long point = Math.round((seconds - start.getEpochSecond()) / step.toSeconds());
        return point >= 0 && point < points ? (int) point : -1;
    }
}
