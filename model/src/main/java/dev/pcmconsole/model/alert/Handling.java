package dev.pcmconsole.model.alert;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What an operator on this machine has said about an alert. A silence outlasts the alert; an acknowledgement does not.
 *
 * @param acknowledgedBy the user's name, unknown for what an earlier release stored
 * @param silencedBy the same for the silence
 */
public record Handling(
        @Nullable Instant acknowledged,
        @Nullable Instant silencedUntil,
        String note,
        @Nullable String acknowledgedBy,
        @Nullable String silencedBy) {

    public static final Handling NONE = new Handling(null, null, "");

    /** One whose users are not known. */
    public Handling(@Nullable Instant acknowledged, @Nullable Instant silencedUntil, String note) {
        this(acknowledged, silencedUntil, note, null, null);
    }

    public Handling withAcknowledgement(String user, Instant time) {
        return new Handling(time, silencedUntil, note, user, silencedBy);
    }

    public Handling withSilence(String user, Instant until, String reason) {
        return new Handling(acknowledged, until, reason, acknowledgedBy, user);
    }

    /** The part that still applies to an alert which was raised, or became critical, at that time. */
    public Handling applying(Instant raised, Instant now) {
        Instant seen = acknowledged == null || acknowledged.isBefore(raised) ? null : acknowledged;
        Instant until = silencedUntil == null || !silencedUntil.isAfter(now) ? null : silencedUntil;
        return seen == null && until == null
                ? NONE
                : new Handling(
                        seen, until, note, seen == null ? null : acknowledgedBy, until == null ? null : silencedBy);
    }

    public boolean silenced() {
        return silencedUntil != null;
    }

    public boolean handled() {
        return acknowledged != null || silenced();
    }
}
