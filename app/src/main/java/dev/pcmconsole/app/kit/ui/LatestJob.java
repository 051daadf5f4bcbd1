package dev.pcmconsole.app.kit.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Computes in the background and hands over on the FX thread. The newest job replaces one that is still waiting. */
public final class LatestJob<T> {
    private final Background background;
    private final Consumer<T> receiver;
    private @Nullable Supplier<T> waiting;
    private boolean busy;
    // What waits for the job that is running, and for the one that will run after it.
    private List<Runnable> afterRunning = new ArrayList<>();
    private List<Runnable> afterWaiting = new ArrayList<>();

    public LatestJob(Background background, Consumer<T> receiver) {
        this.background = background;
        this.receiver = receiver;
    }

    public void submit(Supplier<T> job) {
        synchronized (this) {
            if (busy) {
                waiting = job;
                return;
            }
            busy = true;
        }
        background.compute(() -> run(job));
    }

    /** Runs an action once the newest job so far has been handed over. To be called on the FX thread. */
    public void afterwards(Runnable action) {
        synchronized (this) {
            if (busy) {
                (waiting == null ? afterRunning : afterWaiting).add(action);
                return;
            }
        }
        action.run();
    }

    /** Whether a newer result than the last one handed over is still to come. */
    public synchronized boolean superseded() {
        return waiting != null;
    }

    private void run(Supplier<T> job) {
        T result;
        try {
            result = job.get();
        } catch (RuntimeException | Error e) {
            next();
            throw e;
        }
        background.onFx(() -> {
            List<Runnable> due;
            try {
                receiver.accept(result);
            } finally {
                due = next();
            }
            due.forEach(Runnable::run);
        });
    }

    /** Starts the waiting job, and returns the actions that waited for the one that ended. */
    private List<Runnable> next() {
        Supplier<T> job;
        List<Runnable> due;
        synchronized (this) {
            due = afterRunning;
            afterRunning = afterWaiting;
            afterWaiting = new ArrayList<>();
            job = waiting;
            waiting = null;
            busy = job != null;
        }
        if (job != null) {
            background.compute(() -> run(job));
        }
        return due;
    }
}
