package dev.pcmconsole.model.insight;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that needs an operator's attention.
 *
 * @param since the evidence's own time, where it has one
 * @param link where to look
 */
public record Concern(
        Severity severity,
        Message headline,
        Message detail,
        @Nullable Instant since,
        @Nullable Link link) {
    public enum Severity {
        CRITICAL,
        WARNING
    }
}
