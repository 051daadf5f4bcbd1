package dev.pcmconsole.model.gpu;

import org.jspecify.annotations.Nullable;

/** What is charted of a card. History keeps each value in 16 bits, as a multiple of its resolution. */
public enum GpuMetric {
    /** Percent. */
    LOAD(0.01),
    /** Bytes in use. */
    MEMORY(16.0 * 1024 * 1024),
    /** Degrees Celsius. */
    TEMPERATURE(0.1),
    /** Watts. */
    POWER(0.1);

    final double resolution;

    GpuMetric(double resolution) {
        this.resolution = resolution;
    }

    public @Nullable Number of(Gpu card) {
        return switch (this) {
            case LOAD -> card.utilizationPercent();
            case MEMORY -> card.memoryUsedBytes();
            case TEMPERATURE -> card.temperatureC();
            case POWER -> card.powerWatts();
        };
    }
}
