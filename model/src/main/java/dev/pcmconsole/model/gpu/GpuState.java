package dev.pcmconsole.model.gpu;

public enum GpuState {
    BUSY,
    /** Held, and next to unused for as long as the {@link IdleRule} says. */
    IDLE,
    /** No owner is reported, it does no work, and no process is on it. */
    FREE,
    FAULT,
    NO_DATA
}
