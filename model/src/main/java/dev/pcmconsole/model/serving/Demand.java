package dev.pcmconsole.model.serving;

import org.jspecify.annotations.Nullable;

/**
 * What a job or a pod may use. Null is unknown.
 *
 * @param gpus whole cards, so 0 for a job that shares them
 * @param gpuCorePercent of one card
 */
public record Demand(
        @Nullable Double cpus,
        @Nullable Double gpus,
        @Nullable Double gpuMemoryGiB,
        @Nullable Double gpuCorePercent) {
    public static final Demand UNKNOWN = new Demand(null, null, null, null);
}
