package dev.pcmconsole.model.event;

/**
 * Whom GPU-hours are counted for. Participants and tenants count the same GPUs, so their hours must not be added up.
 */
public enum Holder {
    PARTICIPANT,
    TENANT
}
