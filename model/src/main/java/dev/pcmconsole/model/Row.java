package dev.pcmconsole.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line of a table. */
public interface Row {
    /** Unique among the rows of its kind, and the same from one refresh to the next. */
    String key();

    String name();

    /** A name that no other row of its participant has, for a confirmation and the audit log. */
    default String label() {
        return name();
    }

    /** Where it is, if it is in one known place. */
    @Nullable
    ParticipantRef participant();

    /** Every source that reported it, the most trusted first. */
    List<Origin> origins();

    default boolean isOn(String participantKey) {
        ParticipantRef place = participant();
        return place != null && place.key().equals(participantKey);
    }

    default @Nullable String participantName() {
        ParticipantRef place = participant();
        return place == null ? null : place.name();
    }
}
