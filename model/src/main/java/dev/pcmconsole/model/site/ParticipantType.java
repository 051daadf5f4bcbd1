package dev.pcmconsole.model.site;

public enum ParticipantType {
    HPC,
    AI,
    CLOUD,
    UNKNOWN
}
