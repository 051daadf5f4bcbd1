package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.model.site.ParticipantState;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Judges a participant by the age of its heartbeat, since the values of {@code clientState} are not documented. */
record Liveness(Duration late, Duration offline) {
    ParticipantState of(@Nullable Instant heard, Instant now) {
        if (heard == null || isAhead(heard, now)) {
            return ParticipantState.UNKNOWN;
        }
        Duration age = Duration.between(heard, now);
        if (age.compareTo(offline) > 0) {
            return ParticipantState.OFFLINE;
        }
        return age.compareTo(late) > 0 ? ParticipantState.LATE : ParticipantState.ONLINE;
    }

    /** Whether the heartbeat is dated so far in the future that it would keep a dead participant online. */
    boolean isAhead(Instant heard, Instant now) {
        return heard.isAfter(now.plus(offline));
    }
}
