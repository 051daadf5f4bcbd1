package dev.pcmconsole.app.bench;

import static org.awaitility.Awaitility.await;

import dev.pcmconsole.app.testing.TestConsole;
import java.io.IOException;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import okhttp3.internal.concurrent.Task;
import okhttp3.internal.concurrent.TaskRunner;
import okhttp3.internal.connection.RealConnectionPool;

/**
 * What the process holds while no source is read and nothing is merged, written or drawn. Spare threads and idle HTTP
 * connections are left out, since pools end them by themselves, and their number tells only how busy the last minute was.
 *
 * @param threads how many there are of each name, without its digits
 */
record QuietMoment(long heap, Map<String, Long> threads, long files) {
    /** gRPC ends its timer a second after a round has closed its channel. */
    private static final List<String> WORKERS = List.of("source-", "call-", "gpu-host-", "grpc-shared-destroyer-");

    /** A method and the one that it has called, in the JDK's two kinds of pool and in OkHttp's. */
    private static final List<String> SPARE_WAITS =
            List.of("getTask>poll", "runWorker>awaitWork", "awaitTaskToRun>coordinatorWait");

    /** After a clock jump, the watches are closed for a second until the next round opens them again. */
    private static final Duration STEADY_FOR = Duration.ofMillis(1500);

    static QuietMoment of(TestConsole console) throws IOException {
        awaitQuiet(console);
        long heap = Math.round(Gauges.heapMegabytes() * 1e6);
        while (true) {
            awaitQuiet(console);
            closeIdleConnections();
            Map<String, Long> threads = lastingThreads();
            long files = Gauges.openFiles();
            Gauges.pass(STEADY_FOR);
            if (isQuiet() && threads.equals(lastingThreads()) && files == Gauges.openFiles()) {
                return new QuietMoment(heap, threads, files);
            }
        }
    }

    long threadCount() {
        return threads.values().stream().mapToLong(Long::longValue).sum();
    }

    private static void awaitQuiet(TestConsole console) {
        await("a quiet moment").atMost(TestConsole.PATIENCE).pollInSameThread().until(() -> {
            console.settle();
            return isQuiet();
        });
    }

    private static boolean isQuiet() {
        return lastingThreads().keySet().stream().noneMatch(WORKERS::contains);
    }

    private static Map<String, Long> lastingThreads() {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(thread -> !isSpare(thread.getValue()))
                .collect(Collectors.groupingBy(
                        thread -> thread.getKey().getName().replaceAll("\\d+", ""),
                        TreeMap::new,
                        Collectors.counting()));
    }

    /** Whether it waits for a pool's next work with a time limit. A pool's permanent threads wait with none. */
    private static boolean isSpare(StackTraceElement[] stack) {
        return IntStream.range(1, stack.length)
                .mapToObj(at -> stack[at].getMethodName() + ">" + stack[at - 1].getMethodName())
                .anyMatch(SPARE_WAITS::contains);
    }

    /** OkHttp has no list of its pools, but each one that holds a connection has a cleaning task. */
    private static void closeIdleConnections() {
        TaskRunner.INSTANCE.activeQueues().stream()
                .flatMap(queue -> queue.getScheduledTasks().stream())
                .filter(task -> task.getName().contains("ConnectionPool"))
                .forEach(task -> poolOf(task).evictAll());
    }

    private static RealConnectionPool poolOf(Task cleaning) {
        try {
            Field pool = cleaning.getClass().getDeclaredField("this$0");
            pool.setAccessible(true);
            return (RealConnectionPool) pool.get(cleaning);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This OkHttp cleans its pools in another way", e);
        }
    }
}
