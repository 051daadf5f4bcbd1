package dev.pcmconsole.model.event;

import dev.pcmconsole.model.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * A participant's or tenant's use over a period. Nothing is estimated for the time that was not observed.
 *
 * @param observedPercent the share of the period for which there were fresh figures of it
 */
public record GpuHours(
        RowKind kind,
        String key,
        String name,
        @Nullable Double allocated,
        @Nullable Double used,
        @Nullable Double idle,
        double observedPercent) {}
