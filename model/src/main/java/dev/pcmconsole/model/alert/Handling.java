package dev.pcmconsole.model.alert;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What operators have said about an alert. A silence outlasts the alert; an acknowledgement does not.
 *
 * @param note the silence's
 * @param acknowledgedBy the user's name, unknown for what an earlier release stored
 * @param silencedBy the same for the silence
 * @param acknowledgedAs how grave the alert was for the user who acknowledged it
 */
public record Handling(
        @Nullable Instant acknowledged,
        @Nullable Instant silencedUntil,
        String note,
        @Nullable String acknowledgedBy,
        @Nullable String silencedBy,
        String acknowledgedNote,
        @Nullable Severity acknowledgedAs) {
    public static final Handling NONE = new Handling(null, null, "");

    /** One whose users are not known. */
    public Handling(@Nullable Instant acknowledged, @Nullable Instant silencedUntil, String note) {
        this(acknowledged, silencedUntil, note, null, null, "", null);
    }

    public Handling withAcknowledgement(String user, Instant time, String remark, Severity severity) {
        return new Handling(time, silencedUntil, note, user, silencedBy, remark, severity);
    }

    public Handling withSilence(String user, Instant until, String reason) {
        return new Handling(acknowledged, until, reason, acknowledgedBy, user, acknowledgedNote, acknowledgedAs);
    }

    public Handling withoutSilence() {
        return new Handling(acknowledged, null, "", acknowledgedBy, null, acknowledgedNote, acknowledgedAs);
    }

    /** The part that still applies to an alert which was raised, or became critical, at that time. */
    public Handling applying(Instant raised, Instant now) {
        Handling left = this;
        if (acknowledged != null && acknowledged.isBefore(raised)) {
            left = new Handling(null, silencedUntil, note, null, silencedBy, "", null);
        }
        if (silencedUntil != null && !silencedUntil.isAfter(now)) {
            left = left.withoutSilence();
        }
        return left.handled() ? left : NONE;
    }

    public boolean silenced() {
        return silencedUntil != null;
    }

    public boolean handled() {
        return acknowledged != null || silenced();
    }
}
