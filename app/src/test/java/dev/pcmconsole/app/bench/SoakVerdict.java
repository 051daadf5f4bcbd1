package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Compares the medians of a soak's last two quarters. The first half is the warm-up. */
record SoakVerdict(Sample before, Sample after) {
    static final long HISTORY_BYTES = 2L << 20;
    /** Room is made by an estimate, and the file keeps the pages of a write that was larger. */
    static final long ONE_WRITE = 64 << 10;

    static final String TARGET = "heap under +5% and 50 KB a round; no more threads or files";

    private static final double MOST_HEAP_SHARE = 0.05;
    private static final double MOST_HEAP_BYTES_A_ROUND = 50_000;

    /** What the process held after so many rounds. The heap and the history are in bytes. */
    record Sample(long round, long heap, long threads, long files, long history) {}

    enum Growth {
        HEAP,
        THREADS,
        FILES,
        HISTORY
    }

    static SoakVerdict of(List<Sample> samples) {
        int count = samples.size();
        return new SoakVerdict(
                median(samples.subList(count / 2, count * 3 / 4)), median(samples.subList(count * 3 / 4, count)));
    }

    /** Empty if the soak has passed. */
    Set<Growth> failures() {
        Set<Growth> found = EnumSet.noneOf(Growth.class);
        if (heapShare() >= MOST_HEAP_SHARE || heapBytesARound() >= MOST_HEAP_BYTES_A_ROUND) {
            found.add(Growth.HEAP);
        }
        if (after.threads() > before.threads()) {
            found.add(Growth.THREADS);
        }
        if (after.files() > before.files()) {
            found.add(Growth.FILES);
        }
        if (after.history() > HISTORY_BYTES + ONE_WRITE) {
            found.add(Growth.HISTORY);
        }
        return found;
    }

    String figures() {
        return text(
                "heap %.1f to %.1f MB (%+.1f%%, %+.1f KB a round), threads %d to %d, open files %d to %d, history %.2f MB",
                before.heap() / 1e6,
                after.heap() / 1e6,
                100 * heapShare(),
                heapBytesARound() / 1e3,
                before.threads(),
                after.threads(),
                before.files(),
                after.files(),
                after.history() / 1e6);
    }

    private double heapShare() {
        return (double) after.heap() / before.heap() - 1;
    }

    private double heapBytesARound() {
        return (double) (after.heap() - before.heap()) / (after.round() - before.round());
    }

    private static Sample median(List<Sample> samples) {
        return new Sample(
                median(samples, Sample::round),
                median(samples, Sample::heap),
                median(samples, Sample::threads),
                median(samples, Sample::files),
                median(samples, Sample::history));
    }

    private static long median(List<Sample> samples, ToDoubleFunction<Sample> figure) {
        return (long) Readings.of("", samples, figure).median();
    }
}
