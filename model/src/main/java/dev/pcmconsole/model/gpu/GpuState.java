package dev.pcmconsole.model.gpu;

public enum GpuState {
    BUSY,
    /** Held, and next to unused for a quarter of an hour. */
    IDLE,
    /** No owner is reported and it does no work. */
    FREE,
    NO_DATA
}
