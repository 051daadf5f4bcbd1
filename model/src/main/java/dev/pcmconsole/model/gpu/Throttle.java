package dev.pcmconsole.model.gpu;

/** Why a card runs below its clock. */
public enum Throttle {
    POWER,
    THERMAL,
    /** The board slowed itself, and does not say why. */
    HARDWARE
}
