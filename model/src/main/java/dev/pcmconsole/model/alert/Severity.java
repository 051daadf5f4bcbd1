package dev.pcmconsole.model.alert;

/** The gravest first. Only an event, or an Alertmanager's alert, is ever merely {@link #INFO}. */
public enum Severity {
    CRITICAL,
    WARNING,
    INFO
}
