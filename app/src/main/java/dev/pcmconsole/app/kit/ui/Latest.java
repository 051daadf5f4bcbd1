package dev.pcmconsole.app.kit.ui;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Computes in the background and hands over on the FX thread. The newest job replaces one that is still waiting. */
public final class Latest<T> {
    private final Background workers;
    private final Consumer<T> receiver;
    private @Nullable Supplier<T> waiting;
    private boolean busy;

    public Latest(Background workers, Consumer<T> receiver) {
        this.workers = workers;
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
        workers.compute(() -> run(job));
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
        workers.onFx(() -> {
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
            workers.compute(() -> run(job));
        }
    }
}
