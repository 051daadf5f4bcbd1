package dev.pcmconsole.model.usage;

import dev.pcmconsole.model.task.Task;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the finished jobs that left the most cores, and the most memory, unused. */
public final class Waste {
    /** Of each of the two. */
    public static final int RANKED = 200;

    /** A job that used at least this much of what it was given asked for about what it needed. */
    public static final int FAIR_PERCENT = 50;

    private static final double GIBIBYTE = 1 << 30;

    private record Ranked(double unused, Task task) {}

    private final Queue<Ranked> cores = new PriorityQueue<>(Comparator.comparingDouble(Ranked::unused));
    private final Queue<Ranked> memory = new PriorityQueue<>(Comparator.comparingDouble(Ranked::unused));

    Waste() {}

    public static @Nullable Double unusedCpuHours(Task task) {
        return unused(task, task.cpus(), task.cpuEfficiencyPercent());
    }

    /** What it never needed, even at its peak. */
    public static @Nullable Double unusedGibHours(Task task) {
        Long bytes = task.memoryBytes();
        return unused(task, bytes == null ? null : bytes / GIBIBYTE, task.memoryEfficiencyPercent());
    }

    void add(Task task) {
        rank(cores, task, task.cpuEfficiencyPercent(), unusedCpuHours(task));
        rank(memory, task, task.memoryEfficiencyPercent(), unusedGibHours(task));
    }

    List<Task> tasks() {
        return Stream.concat(cores.stream(), memory.stream())
                .map(Ranked::task)
                .distinct()
                .toList();
    }

    private static void rank(Queue<Ranked> ranking, Task task, @Nullable Double percent, @Nullable Double unused) {
        if (percent != null && percent < FAIR_PERCENT && unused != null && unused > 0) {
            ranking.add(new Ranked(unused, task));
            if (ranking.size() > RANKED) {
                ranking.remove();
            }
        }
    }

    private static @Nullable Double unused(Task task, @Nullable Number given, @Nullable Double percent) {
        Long seconds = task.elapsedSeconds();
        return given == null || percent == null || seconds == null
                ? null
                : given.doubleValue() * seconds / 3600 * Math.max(0, 1 - percent / 100);
    }
}
