package dev.pcmconsole.services.engine;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/** Runs heavy background reads a few at a time, in the order in which they were asked for. */
final class Lanes {
    private final Scheduler scheduler;
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private int free;

    Lanes(Scheduler scheduler, int lanes) {
        this.scheduler = scheduler;
        free = lanes;
    }

    synchronized void submit(Runnable work) {
        waiting.add(work);
        startNext();
    }

    private synchronized void startNext() {
        if (free == 0 || waiting.isEmpty()) {
            return;
        }
        free--;
        Runnable work = waiting.remove();
        scheduler.after(Duration.ZERO, () -> {
            try {
                work.run();
            } finally {
                release();
            }
        });
    }

    private synchronized void release() {
        free++;
        startNext();
    }
}
