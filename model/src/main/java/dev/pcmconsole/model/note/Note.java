package dev.pcmconsole.model.note;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import java.time.Instant;
import java.util.List;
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
        @Nullable Instant removed) implements Row {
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

    public boolean stoodAt(Instant moment) {
        return !time.isAfter(moment) && (removed == null || removed.isAfter(moment));
    }

    /** One on a participant, node or tenant matters until it is removed. The others belong to their shift. */
    public boolean lasts() {
        return pin != null && pin.kind() != RowKind.TASKS;
    }

    @Override
    public String key() {
        return id;
    }

    @Override
    public String name() {
        return author;
    }

    @Override
    public @Nullable ParticipantRef participant() {
        return pin == null ? null : pin.participant();
    }

    @Override
    public List<Origin> origins() {
        return List.of();
    }
}
