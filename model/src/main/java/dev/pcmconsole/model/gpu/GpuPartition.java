package dev.pcmconsole.model.gpu;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of a card, such as a MIG instance. */
public record GpuPartition(
        String id,
        @Nullable String profile,
        @Nullable Double utilizationPercent,
        @Nullable Long memoryUsedBytes,
        @Nullable Long memoryTotalBytes,
        List<String> owners) {}
