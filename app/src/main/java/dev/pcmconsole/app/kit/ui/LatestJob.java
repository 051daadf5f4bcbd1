package dev.pcmconsole.app.kit.ui;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Computes in the background and hands over on the FX thread. The newest job replaces one that is still waiting. */
public final class LatestJob<T> {
    private final Background background;
    private final Consumer<T> receiver;
    private @Nullable Supplier<T> waiting;
    private boolean busy;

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
            try {
                receiver.accept(result);
            } finally {
                next();
            }
        });
    }

    private void next() {
        Supplier<T> job;
        synchronized (this) {
            job = waiting;
            waiting = null;
            busy = job != null;
        }
        if (job != null) {
            background.compute(() -> run(job));
        }
    }
}
