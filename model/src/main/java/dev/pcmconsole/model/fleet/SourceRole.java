package dev.pcmconsole.model.fleet;

/** How a source stands to the participants, which decides how its rows merge. */
public enum SourceRole {
    /** Reports on many participants, at second hand. */
    COORDINATOR,
    /** Is one participant's own scheduler. */
    SCHEDULER,
    /** Measures cards, of one participant or of several. */
    METRICS
}
