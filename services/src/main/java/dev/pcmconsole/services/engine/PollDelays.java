package dev.pcmconsole.services.engine;

import java.time.Duration;

/** When to ask a server again. */
final class PollDelays {
    /** A refused token is tried again this often, unless it changes sooner. */
    static final Duration AFTER_REFUSAL = Duration.ofMinutes(3);

    /** Requests to refresh that come faster than this share one round. */
    static final Duration ON_DEMAND = Duration.ofSeconds(1);

    /** Changes that a source pushes within this time share one round. */
    static final Duration ON_PUSH = Duration.ofMillis(10);

    private static final Duration LONGEST_BACK_OFF = Duration.ofMinutes(1);
    private static final Duration LONGEST_ROUTINE_WAIT = Duration.ofSeconds(3);
    private static final double JITTER = 0.1;

    private PollDelays() {}

    /** A server that is slow to answer gets twice that time to rest. */
    static Duration afterSuccess(Duration refresh, Duration took) {
        return longer(refresh, shorter(took.multipliedBy(2), LONGEST_BACK_OFF));
    }

    /** Under a stream of pushes, reading takes at most a fifth of a core. */
    static Duration betweenPushes(Duration took) {
        return longer(ON_PUSH, shorter(took.multipliedBy(4), ON_DEMAND));
    }

    /**
     * How long the merge may wait after an ordinary round, so that the rounds of several sources share one merge and
     * one redraw.
     */
    static Duration routineWait(Duration refresh) {
        return shorter(refresh.dividedBy(3), LONGEST_ROUTINE_WAIT);
    }

    /** Doubles with each failure up to a minute, and stays there for ever. */
    static Duration afterFailure(Duration refresh, int failures) {
        return longer(refresh, shorter(refresh.multipliedBy(1L << Math.min(failures - 1, 16)), LONGEST_BACK_OFF));
    }

    /**
     * The wait after a quick round, drawn towards the beat that an engine's sources share. Their rounds then end together,
     * and take one merge, one redraw and one entry of the journal in place of several.
     *
     * @param sinceBeat the time since any beat, in milliseconds
     */
    static Duration towardsBeat(Duration refresh, Duration took, long sinceBeat) {
        long period = refresh.toMillis();
        long early = Math.round(period * JITTER) + took.toMillis();
        long late = Math.floorMod(sinceBeat, period);
        long change = late <= Math.max(early, period / 2)
                ? -Math.min(late, early)
                : Math.min(period - late, Math.round(period * JITTER));
        return Duration.ofMillis(period + change);
    }

    /** Whether a server that answers in that time still gets its rest if it is asked on every beat. */
    static boolean keepsBeat(Duration refresh, Duration took) {
        return took.multipliedBy(3).compareTo(refresh) <= 0;
    }

    /** Keeps the retries of many consoles from falling into step. {@code random} is from 0 to 1. */
    static Duration jittered(Duration delay, double random) {
        return Duration.ofMillis(Math.round(delay.toMillis() * (1 + JITTER * (2 * random - 1))));
    }

    private static Duration longer(Duration a, Duration b) {
        return a.compareTo(b) >= 0 ? a : b;
    }

    private static Duration shorter(Duration a, Duration b) {
        return a.compareTo(b) <= 0 ? a : b;
    }
}
