package dev.pcmconsole.model.alert;

public enum AlertState {
    FIRING,
    /** Its condition holds, but not yet for its rule's hold time. */
    PENDING,
    RESOLVED
}
