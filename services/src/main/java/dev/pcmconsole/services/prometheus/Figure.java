package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.gpu.GpuMetric;
import java.util.EnumSet;
import java.util.Set;

/** What an exporter measures of a card, of one of its partitions, or of a container on it. */
enum Figure {
    /** Percent, for a whole card only. */
    LOAD(0, 100),
    /** Percent. It is the only load that a MIG instance has. */
    ENGINE_LOAD(0, 100),
    MEMORY_USED(0, 1e13),
    MEMORY_FREE(0, 1e13),
    MEMORY_RESERVED(0, 1e13),
    MEMORY_TOTAL(1, 1e13),
    /** What a scheduler may hand out, which can exceed the card, and what it has handed out. */
    MEMORY_OFFERED(0, 1e13),
    MEMORY_PROMISED(0, 1e13),
    TEMPERATURE(-50, 200),
    POWER(0, 10_000),
    PCIE_RECEIVED(0, 1e12),
    PCIE_SENT(0, 1e12),
    PCIE_BOTH(0, 1e12),
    /** How many processes have the card open. */
    PROCESSES(0, 1000),
    /** A series that is there for its labels. */
    INFO(1, 1),
    CONTAINER_LOAD(0, 100),
    CONTAINER_MEMORY(0, 1e13),
    CONTAINER_MEMORY_LIMIT(1, 1e13),
    /** 1 for a healthy card, 0 for another. */
    HEALTH(0, 1),
    ERROR_CODE(0, 4_294_967_294.0),
    ROW_REMAP_FAILED(0, 1),
    RESET_PENDING(0, 1),
    /** NVIDIA's number for what would recover the card, or 0. */
    RECOVERY_ACTION(0, 100),
    /** Since the driver was loaded, so a reset clears it. */
    ECC_SINCE_RESET(0, 1e9),
    /** Over the card's life. */
    ECC_TOTAL(0, 1e9),
    /** The last code, kept until the exporter restarts. */
    XID_CODE(0, 1000),
    XID_COUNT(0, 1e9),
    POWER_CAPPED(0, 1),
    HEAT_CAPPED(0, 1),
    HARDWARE_CAPPED(0, 1),
    /** NVIDIA's mask of the reasons for a low clock. */
    CLOCK_REASONS(0, 0xFFFF),
    POWER_CAPPED_TIME(0, 9e18),
    HEAT_CAPPED_TIME(0, 9e18);

    static final Set<Figure> OF_CONTAINERS = EnumSet.range(CONTAINER_LOAD, CONTAINER_MEMORY_LIMIT);
    static final Set<Figure> HEALTH_SIGNALS = EnumSet.range(HEALTH, HEAT_CAPPED_TIME);

    /** Every card, partition and owner has at least one of these. */
    static final Set<Figure> LISTING =
            EnumSet.of(TEMPERATURE, LOAD, ENGINE_LOAD, MEMORY_USED, POWER, INFO, CONTAINER_MEMORY);

    private final double least;
    private final double most;

    Figure(double least, double most) {
        this.least = least;
        this.most = most;
    }

    /** False for NaN, and for the exporters' known glitches, which lie far outside of what a card can do. */
    boolean isPossible(double value) {
        return value >= least && value <= most;
    }

    /**
     * The figures that a chart's metric is derived from. Load includes containers, since they show who held the card.
     */
    static Set<Figure> behind(GpuMetric metric) {
        return switch (metric) {
            case LOAD -> EnumSet.of(LOAD, ENGINE_LOAD, CONTAINER_MEMORY);
            case MEMORY -> EnumSet.of(MEMORY_USED);
            case TEMPERATURE -> EnumSet.of(TEMPERATURE);
            case POWER -> EnumSet.of(POWER);
            case PCIE -> EnumSet.range(PCIE_RECEIVED, PCIE_BOTH);
        };
    }

    /** Joins what two of an exporter's metrics say of this figure. Either may be NaN. */
    double join(double first, double second) {
        if (Double.isNaN(first) || Double.isNaN(second)) {
            return Double.isNaN(first) ? second : first;
        }
        return switch (this) {
            case PCIE_RECEIVED, PCIE_SENT -> first + second;
            // A sensor that a model lacks may read 0.
            case TEMPERATURE, POWER -> Math.max(first, second);
            default -> first;
        };
    }
}
