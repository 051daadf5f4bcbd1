package dev.pcmconsole.model.note;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What an operator wrote down for the others.
 *
 * @param pin null for a note that is about no row
 * @param removed when it was taken down; it is kept, since earlier moments still show it
 */
public record Note(
        String id,
        Instant time,
        String author,
        String text,
        @Nullable Pin pin,
        @Nullable Instant removed) {
    /** In characters. The notes of acknowledgements and silences have the same limit. */
    public static final int LONGEST = 1000;

    /** The row that a note is about. The names are kept, since the row may go. */
    public record Pin(
            RowKind kind, String key, String name, @Nullable ParticipantRef participant) {
        public static Pin to(RowKind kind, Row row) {
            return new Pin(kind, row.key(), row.label(), row.participant());
        }
    }

    public static boolean fits(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST;
    }

    public boolean isOn(RowKind kind, String key) {
        return pin != null && pin.kind() == kind && pin.key().equals(key);
    }
}
