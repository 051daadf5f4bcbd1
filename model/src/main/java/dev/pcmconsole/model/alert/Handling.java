package dev.pcmconsole.model.alert;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What an operator on this machine has said about an alert. A silence outlasts the alert; an acknowledgement does not. */
public record Handling(
        @Nullable Instant acknowledged, @Nullable Instant silencedUntil, String note) {
    public static final Handling NONE = new Handling(null, null, "");

    /** The part that still applies to an alert which was raised, or became critical, at that time. */
    public Handling applying(Instant raised, Instant now) {
        Instant seen = acknowledged == null || acknowledged.isBefore(raised) ? null : acknowledged;
        Instant until = silencedUntil == null || !silencedUntil.isAfter(now) ? null : silencedUntil;
        return seen == null && until == null ? NONE : new Handling(seen, until, note);
    }

    public boolean silenced() {
        return silencedUntil != null;
    }

    public boolean handled() {
        return acknowledged != null || silenced();
    }
}
