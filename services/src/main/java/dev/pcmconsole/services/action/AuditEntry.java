package dev.pcmconsole.services.action;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.action.Outcome;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One line of the audit log. The field names are those of the file, and the texts are in English.
 *
 * @param attempt the same in all lines about one write to one target
 * @param outcome null in the line that is written before sending
 */
@Buildable
public record AuditEntry(
        int version,
        String time,
        String attempt,
        Step step,
        String user,
        String action,
        String title,
        String connection,
        String address,
        @Nullable String participant,
        String target,
        Map<String, String> details,
        @Nullable Outcome outcome,
        @Nullable String message) {
    public static final int VERSION = 1;

    public enum Step {
        ATTEMPT,
        OUTCOME,
        CHECK
    }

    /** Empty where somebody has edited the time into something else. */
    public Optional<Instant> instant() {
        try {
            return Optional.of(Instant.parse(time));
        } catch (DateTimeParseException edited) {
            return Optional.empty();
        }
    }
}
