package dev.pcmconsole.services.engine;

import dev.pcmconsole.services.testing.TestClock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.PriorityQueue;

/** Runs work on the test's own thread, in order of time, as the test moves the clock. */
public final class HandScheduler implements Scheduler {
    private record Job(Instant due, long order, Runnable work) {}

    private final TestClock clock;
    private final PriorityQueue<Job> jobs =
            new PriorityQueue<>(Comparator.comparing(Job::due).thenComparingLong(Job::order));
    private long submitted;

    public HandScheduler(TestClock clock) {
        this.clock = clock;
    }

    @Override
    public Runnable after(Duration delay, Runnable work) {
        Job job = new Job(clock.instant().plus(delay), submitted++, work);
        jobs.add(job);
        return () -> jobs.remove(job);
    }

    /** Work may call this too, and so takes time during which other work goes on. */
    public void pass(Duration time) {
        Instant end = clock.instant().plus(time);
        while (!jobs.isEmpty() && !jobs.peek().due().isAfter(end)) {
            Job job = jobs.remove();
            moveTo(job.due());
            job.work().run();
        }
        moveTo(end);
    }

    boolean isIdle() {
        return jobs.isEmpty();
    }

    private void moveTo(Instant time) {
        if (time.isAfter(clock.instant())) {
            clock.advance(Duration.between(clock.instant(), time));
        }
    }
}
