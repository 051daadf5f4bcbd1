package dev.pcmconsole.services.system;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs blocking work a few pieces at a time, in the order in which they came, so that no server is flooded. */
public final class BoundedExecutor implements Executor {
    private final Executor threads;
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private int free;

    public BoundedExecutor(Executor threads, int atOnce) {
        this.threads = threads;
        free = atOnce;
    }

    /** Applies {@code work} to each item on threads of that name, waits, and gives the results in the items' order. */
    public static <T, R> List<R> map(String threadName, int atOnce, Collection<T> items, Function<T, R> work) {
        ExecutorService threads = Executors.newCachedThreadPool(Threads.named(threadName));
        Executor bounded = new BoundedExecutor(threads, atOnce);
        try {
            List<CompletableFuture<R>> results = items.stream()
                    .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), bounded))
                    .toList();
            // One piece that throws must not leave the others running behind the caller's back.
            CompletableFuture.allOf(results.toArray(CompletableFuture<?>[]::new))
                    .join();
            return results.stream().map(CompletableFuture::join).toList();
        } finally {
            threads.shutdown();
        }
    }

    /** Like {@link #map}, for work that has no result. */
    public static <T> void forEach(String threadName, int atOnce, Collection<T> items, Consumer<T> work) {
        map(threadName, atOnce, items, item -> {
            work.accept(item);
            return item;
        });
    }

    @Override
    public synchronized void execute(Runnable work) {
        waiting.add(work);
        startNext();
    }

    private synchronized void startNext() {
        if (free == 0 || waiting.isEmpty()) {
            return;
        }
        free--;
        Runnable work = waiting.remove();
        threads.execute(() -> {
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
