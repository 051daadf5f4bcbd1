package dev.pcmconsole.model.alert;

/** The gravest first. An alert is never merely {@link #INFO}; an event may be. */
public enum Severity {
    CRITICAL,
    WARNING,
    INFO
}
