package dev.pcmconsole.model.gpu;

import dev.pcmconsole.model.query.Unit;
import org.jspecify.annotations.Nullable;

/** What is charted of a card. History keeps each value in 16 bits, as a multiple of its resolution. */
public enum GpuMetric {
    LOAD(Unit.PERCENT, 0.01),
    MEMORY(Unit.BYTES, 16.0 * 1024 * 1024),
    TEMPERATURE(Unit.CELSIUS, 0.1),
    POWER(Unit.WATTS, 0.1),
    /** Both directions together. It spans eight orders of magnitude, so its square root is what is kept. */
    PCIE(Unit.BYTES_PER_SECOND, 16);

    private final Unit unit;
    private final double resolution;

    GpuMetric(Unit unit, double resolution) {
        this.unit = unit;
        this.resolution = resolution;
    }

    public Unit unit() {
        return unit;
    }

    public @Nullable Number of(Gpu card) {
        return switch (this) {
            case LOAD -> card.utilizationPercent();
            case MEMORY -> card.memoryUsedBytes();
            case TEMPERATURE -> card.temperatureC();
            case POWER -> card.powerWatts();
            case PCIE -> card.pcie() == null ? null : card.pcie().total();
        };
    }

    /** The value as a sample keeps it, if it is within a sample's range. */
    public double asSampled(double value) {
        return fromSteps((short) toSteps(value));
    }

    double toSteps(double value) {
        return Math.rint((this == PCIE ? Math.sqrt(value) : value) / resolution);
    }

    double fromSteps(short steps) {
        double value = steps * resolution;
        return this == PCIE ? value * value : value;
    }
}
