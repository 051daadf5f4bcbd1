package dev.pcmconsole.model.event;

/** Whom GPU-hours are counted for. Each counts all of them, so the two are never added. */
public enum Holder {
    PARTICIPANT,
    TENANT
}
