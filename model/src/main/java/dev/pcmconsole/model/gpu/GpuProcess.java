package dev.pcmconsole.model.gpu;

import org.jspecify.annotations.Nullable;

/** A process that has a card open. Some exporters only count them, and then all of its parts are unknown. */
public record GpuProcess(
        @Nullable Long pid,
        @Nullable String command,
        @Nullable Long memoryBytes) {
    public static final GpuProcess UNKNOWN = new GpuProcess(null, null, null);
}
