package dev.pcmconsole.model.task;

import org.jspecify.annotations.Nullable;

/**
 * What a finished task or one of its steps really used. Null is not measured.
 *
 * @param cpuSeconds over all its cores
 * @param peakMemoryBytes over all its processes; of a task, that of its largest step
 */
public record MeasuredUse(
        @Nullable Double cpuSeconds, @Nullable Long peakMemoryBytes) {}
