package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.gpu.GpuMetric;
import java.util.EnumSet;
import java.util.Set;

/** What an exporter measures of a card or of one of its partitions. */
enum Figure {
    /** Percent, for a whole card only. */
    LOAD(0, 100),
    /** Percent. It is the only load that a partition has. */
    ENGINE_LOAD(0, 100),
    MEMORY_USED(0, 1e13),
    MEMORY_FREE(0, 1e13),
    MEMORY_RESERVED(0, 1e13),
    TEMPERATURE(-50, 200),
    POWER(0, 10_000);

    private final double least;
    private final double most;

    Figure(double least, double most) {
        this.least = least;
        this.most = most;
    }

    /** Every sentinel of DCGM, and its known glitches, lie far outside of what a card can do. So does NaN. */
    boolean isPossible(double value) {
        return value >= least && value <= most;
    }

    static Set<Figure> behind(GpuMetric metric) {
        return switch (metric) {
            case LOAD -> EnumSet.of(LOAD, ENGINE_LOAD);
            case MEMORY -> EnumSet.of(MEMORY_USED);
            case TEMPERATURE -> EnumSet.of(TEMPERATURE);
            case POWER -> EnumSet.of(POWER);
            case PCIE -> Set.of();
        };
    }
}
