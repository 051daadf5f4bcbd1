package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.Threads;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs a few pieces of blocking work side by side, and waits for all of them. */
final class Lanes {
    private Lanes() {}

    static void run(List<Runnable> work) throws SourceException {
        ExecutorService threads = Executors.newFixedThreadPool(work.size(), Threads.named("coordinator"));
        try {
            for (Future<Object> lane :
                    threads.invokeAll(work.stream().map(Executors::callable).toList())) {
                lane.get();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw SourceException.unreachable(Message.of("grpc.interrupted"));
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        } finally {
            threads.shutdownNow();
        }
    }
}
