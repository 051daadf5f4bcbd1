package dev.pcmconsole.model.alert;

import java.time.Instant;

/** A step of an alert that is worth recording and telling. */
public record AlertChange(Step step, Instant time, Alert alert) {
    public enum Step {
        FIRED,
        ESCALATED,
        RESOLVED
    }
}
