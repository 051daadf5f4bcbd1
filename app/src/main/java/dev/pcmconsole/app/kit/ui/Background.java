package dev.pcmconsole.app.kit.ui;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The window's background threads, and the way back to the FX thread. */
public final class Background implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Background.class);

    private final Executor compute;
    private final Executor blocking;
    private final Executor fx;
    private final List<CompletableFuture<Boolean>> awaitingIdle = new ArrayList<>();
    private int pending;

    /** A call to the back end that blocks. */
    public interface Question<T> {
        T ask() throws SourceException, HistoryException;
    }

    /** Calls to servers and disks have their own executor, so that a slow one never holds up a sort. */
    public Background(Executor compute, Executor blocking, Executor fx) {
        this.compute = compute;
        this.blocking = blocking;
        this.fx = fx;
    }

    public static Background forWindow() {
        ThreadPoolExecutor views =
                new ThreadPoolExecutor(2, 2, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Threads.named("view"));
        // Start the threads now. A thread inherits the priority of its creator, and the first work comes from a low-
        // priority polling thread.
        views.prestartAllCoreThreads();
        return new Background(views, Executors.newCachedThreadPool(Threads.named("call")), Platform::runLater);
    }

    public void compute(Runnable work) {
        run(compute, work);
    }

    public void onFx(Runnable work) {
        run(fx, work);
    }

    /** Runs I/O whose end nobody waits for. */
    public void block(Runnable work) {
        run(blocking, work);
    }

    /** Runs I/O in the background, and then {@code then} on the FX thread. */
    public <T> void call(Supplier<T> work, Consumer<T> then) {
        run(blocking, () -> {
            T result = work.get();
            onFx(() -> then.accept(result));
        });
    }

    /** The same for a call to the back end that can fail, in which case {@code failed} is told why. */
    public <T> void ask(Question<T> question, Consumer<T> then, Consumer<Message> failed) {
        this.<Runnable>call(
                () -> {
                    try {
                        T answer = question.ask();
                        return () -> then.accept(answer);
                    } catch (SourceException e) {
                        return () -> failed.accept(e.reason());
                    } catch (HistoryException e) {
                        return () -> failed.accept(e.reason());
                    } catch (RuntimeException e) {
                        LOG.error("Work for a view failed", e);
                        return () -> failed.accept(
                                Message.of("source.internal", e.getClass().getSimpleName()));
                    }
                },
                Runnable::run);
    }

    /** Whether all that was asked for has reached the screen's nodes. */
    public synchronized boolean idle() {
        return pending == 0;
    }

    public synchronized CompletableFuture<Boolean> whenIdle() {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        awaitingIdle.add(done);
        count(0);
        return done;
    }

    @Override
    public void close() {
        for (Executor executor : List.of(compute, blocking)) {
            if (executor instanceof ExecutorService service) {
                service.shutdown();
            }
        }
    }

    private void run(Executor executor, Runnable work) {
        count(1);
        try {
            executor.execute(() -> {
                try {
                    work.run();
                } catch (RuntimeException e) {
                    LOG.error("Work for a view failed", e);
                } finally {
                    count(-1);
                }
            });
        } catch (RejectedExecutionException closing) {
            count(-1);
        }
    }

    private synchronized void count(int change) {
        pending += change;
        if (pending == 0) {
            awaitingIdle.forEach(done -> done.complete(true));
            awaitingIdle.clear();
        }
    }
}
