package dev.pcmconsole.app.bench;

import dev.pcmconsole.app.testing.TestConsole;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Stream;

/** What the benchmarks read off a process. */
final class Gauges {
    private Gauges() {}

    /** The JVM passes over a request to collect while native code holds an array, as the renderer's often does. */
    static double heapMegabytes() {
        GarbageCollectorMXBean full = ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> collector.getName().equals("G1 Old Generation"))
                .findFirst()
                .orElseThrow();
        for (long wanted = full.getCollectionCount() + 2; full.getCollectionCount() < wanted; ) {
            System.gc();
        }
        // Unlike the heap in use, this leaves out what other threads have made since.
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                        .filter(pool -> pool.getType() == MemoryType.HEAP)
                        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                        .sum()
                / 1e6;
    }

    static double cpuMillis() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
    }

    /** Waits for that long, and tells what the process took meanwhile. */
    static double percentOfACore(ProcessHandle process, Duration time) {
        Duration before = process.info().totalCpuDuration().orElseThrow();
        pass(time);
        return 100.0
                * process.info().totalCpuDuration().orElseThrow().minus(before).toMillis()
                / time.toMillis();
    }

    static double fxCpuMillis() {
        return TestConsole.fx(() -> ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime()) / 1e6;
    }

    static long openFiles() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("/proc/self/fd"))) {
            return files.count();
        }
    }

    static double residentMegabytes(long pid) throws IOException {
        return Files.readAllLines(Path.of("/proc", Long.toString(pid), "status")).stream()
                        .filter(line -> line.startsWith("VmRSS:"))
                        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                        .sum()
                * 1024
                / 1e6;
    }

    static double millisOf(Runnable work) {
        long began = System.nanoTime();
        work.run();
        return (System.nanoTime() - began) / 1e6;
    }

    /** Not by the test robot, whose click takes a quarter of a second even where it does nothing. */
    static double millisUntilShown(TestConsole console, Runnable input) {
        return millisOf(() -> {
            TestConsole.fx(input);
            console.settle();
        });
    }

    static String text(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }

    static void pass(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
