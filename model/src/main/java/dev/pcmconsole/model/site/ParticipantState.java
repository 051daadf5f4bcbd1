package dev.pcmconsole.model.site;

public enum ParticipantState {
    ONLINE,
    LATE,
    OFFLINE,
    UNKNOWN
}
