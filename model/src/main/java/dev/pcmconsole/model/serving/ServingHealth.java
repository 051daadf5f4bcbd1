package dev.pcmconsole.model.serving;

import org.jspecify.annotations.Nullable;

/** Whether a job serves, the worst first. */
public enum ServingHealth {
    /** It should serve, and no instance does. */
    NOT_READY,
    /** It serves with fewer instances than it should. */
    DEGRADED,
    /** Its source says that it is on its way up. */
    STARTING,
    READY,
    /** Scaled to zero, or stopped. */
    STOPPED,
    UNKNOWN;

    public static ServingHealth of(@Nullable Long desired, @Nullable Long available) {
        if (desired == null || available == null) {
            return UNKNOWN;
        }
        if (desired == 0) {
            return STOPPED;
        }
        if (available == 0) {
            return NOT_READY;
        }
        return available < desired ? DEGRADED : READY;
    }

    public boolean belowDesired() {
        return this == NOT_READY || this == DEGRADED;
    }
}
