package dev.pcmconsole.services.engine;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Notices that the clock has jumped. Timers stand still while a computer sleeps, so nothing else would. */
final class ClockJumpDetector {
    private static final Duration PERIOD = Duration.ofSeconds(5);
    private static final Duration LEAST_JUMP = Duration.ofSeconds(30);

    private final Clock clock;
    private final Scheduler scheduler;
    private final Runnable jumped;
    private Runnable cancelNext = () -> {};
    private boolean stopped;

    ClockJumpDetector(Clock clock, Scheduler scheduler, Runnable jumped) {
        this.clock = clock;
        this.scheduler = scheduler;
        this.jumped = jumped;
    }

    synchronized void start() {
        if (!stopped) {
            Instant expected = clock.instant().plus(PERIOD);
            cancelNext = scheduler.after(PERIOD, () -> look(expected));
        }
    }

    synchronized void stop() {
        stopped = true;
        cancelNext.run();
    }

    private void look(Instant expected) {
        boolean far = Duration.between(expected, clock.instant()).abs().compareTo(LEAST_JUMP) > 0;
        start();
        if (far) {
            jumped.run();
        }
    }
}
