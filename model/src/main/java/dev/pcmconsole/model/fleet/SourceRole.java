package dev.pcmconsole.model.fleet;

/** What a source reports on, which decides how its rows merge. */
public enum SourceRole {
    /** Passes on what many participants have told it. */
    COORDINATOR,
    /** Is one participant's own scheduler. */
    SCHEDULER,
    /** Measures cards, of one participant or of several. */
    METRICS,
    /** Lists alerts that others have raised. */
    ALERTS
}
