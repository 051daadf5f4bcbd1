package dev.pcmconsole.model.gpu;

public enum GpuState {
    BUSY,
    /** Held, and next to unused for as long as the {@link IdleRule} says. */
    IDLE,
    /** No owner is reported and it does no work. */
    FREE,
    FAULT,
    NO_DATA
}
