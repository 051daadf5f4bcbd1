package dev.pcmconsole.services.engine;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a job again and again, one run at a time: after a period, or sooner when poked. It outlives any failure of the
 * job, and can tell that the job is failing or has stopped running.
 */
public final class PeriodicJob {
    private static final Logger LOG = LoggerFactory.getLogger(PeriodicJob.class);
    private static final Duration STALLED_AFTER = Duration.ofMinutes(1);
    private static final int RESTS_PER_RUN = 9;

    private final Scheduler scheduler;
    private final Clock clock;
    private final Duration period;
    private final Duration leastRest;
    private final Runnable job;
    private final Runnable afterRun;
    private Runnable cancel = () -> {};
    private boolean busy;
    private boolean poked;
    private volatile boolean stopped;
    private volatile @Nullable Instant lastRun;
    private volatile @Nullable String failure;

    /** {@code afterRun} is called when a run has ended, well or badly. */
    public PeriodicJob(
            Scheduler scheduler, Clock clock, Duration period, Duration leastRest, Runnable job, Runnable afterRun) {
        this.scheduler = scheduler;
        this.clock = clock;
        this.period = period;
        this.leastRest = leastRest;
        this.job = job;
        this.afterRun = afterRun;
    }

    public synchronized void poke() {
        if (lastRun == null) {
            lastRun = clock.instant();
        }
        poked = busy;
        if (!busy && !stopped) {
            busy = true;
            cancel.run();
            scheduler.after(Duration.ZERO, this::run);
        }
    }

    public synchronized void stop() {
        stopped = true;
        cancel.run();
    }

    /** The type of what the last run threw. Its message may quote anything, so only the log has that. */
    public Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    /** When the last run ended, if that is too long ago. */
    public Optional<Instant> stalledSince() {
        return Optional.ofNullable(lastRun)
                .filter(time -> time.plus(STALLED_AFTER).isBefore(clock.instant()));
    }

    /** Also true before its first run. */
    public boolean ranWithin(Duration time) {
        Instant last = lastRun;
        return last == null || !last.plus(time).isBefore(clock.instant());
    }

    private boolean succeeds(Runnable work) {
        try {
            work.run();
            return true;
        } catch (Throwable e) {
            String before = failure;
            failure = e.getClass().getSimpleName();
            if (!failure.equals(before)) {
                LOG.error("A run of a periodic job failed", e);
            }
            return false;
        }
    }

    /** It rests nine times as long as it ran, and so takes at most a tenth of a core. */
    private void run() {
        Instant began = clock.instant();
        if (stopped) {
            return;
        }
        if (succeeds(job)) {
            failure = null;
        }
        Instant ended = clock.instant();
        lastRun = ended;
        long rest = Math.min(Duration.between(began, ended).toMillis() * RESTS_PER_RUN, period.toMillis());
        succeeds(afterRun);
        scheduler.after(Duration.ofMillis(Math.max(rest, leastRest.toMillis())), this::rested);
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
