package dev.pcmconsole.services.alert;

import dev.pcmconsole.services.engine.Scheduler;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Runs a job again and again, one run at a time: after a period, or sooner when poked. */
final class Loop {
    private static final Duration LEAST_REST = Duration.ofMillis(200);
    private static final int RESTS_PER_RUN = 9;

    private final Scheduler scheduler;
    private final Clock clock;
    private final Duration period;
    private final Runnable job;
    private Runnable cancel = () -> {};
    private boolean busy;
    private boolean poked;
    private volatile boolean stopped;

    Loop(Scheduler scheduler, Clock clock, Duration period, Runnable job) {
        this.scheduler = scheduler;
        this.clock = clock;
        this.period = period;
        this.job = job;
    }

    synchronized void poke() {
        poked = busy;
        if (!busy && !stopped) {
            busy = true;
            cancel.run();
            scheduler.after(Duration.ZERO, this::run);
        }
    }

    synchronized void stop() {
        stopped = true;
        cancel.run();
    }

    /** It rests in proportion, and so takes at most a tenth of a core. */
    private void run() {
        Instant began = clock.instant();
        try {
            if (!stopped) {
                job.run();
            }
        } finally {
            long rest =
                    Math.min(Duration.between(began, clock.instant()).toMillis() * RESTS_PER_RUN, period.toMillis());
            scheduler.after(Duration.ofMillis(Math.max(rest, LEAST_REST.toMillis())), this::rested);
        }
    }

    private synchronized void rested() {
        busy = false;
        if (poked) {
            poke();
        } else if (!stopped) {
            cancel = scheduler.after(period, this::poke);
        }
    }
}
