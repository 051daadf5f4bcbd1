package dev.pcmconsole.model.gpu;

import java.time.Duration;

/** A held card is idle once its load has stayed under a percentage for a time. */
public record IdleRule(double belowPercent, Duration lasting) {
    public static final IdleRule DEFAULT = new IdleRule(Gpu.IDLE_PERCENT, Gpu.IDLE_AFTER);

    /** The rule is applied to the hour that the console keeps, whose first samples may be minutes apart. */
    public static final Duration LONGEST = Duration.ofMinutes(50);
}
