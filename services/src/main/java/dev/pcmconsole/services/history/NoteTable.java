package dev.pcmconsole.services.history;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.note.Note;
import dev.pcmconsole.services.store.Revision;
import dev.pcmconsole.services.store.Sql;
import dev.pcmconsole.services.store.SqlRow;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shift notes. */
final class NoteTable {
    static final String SCHEMA = """
            CREATE TABLE notes (id TEXT PRIMARY KEY, written BIGINT NOT NULL, author TEXT NOT NULL, body TEXT NOT NULL,
              kind TEXT, row_key TEXT, row_name TEXT, participant TEXT, participant_name TEXT, removed BIGINT,
              removed_by TEXT)""";

    private NoteTable() {}

    /** The newest first, and also those that were removed. */
    static List<Note> read(Sql sql, int most) throws SQLException {
        return !sql.has("notes")
                ? List.of()
                : sql.list(
                        "SELECT * FROM notes ORDER BY written DESC, id LIMIT " + most,
                        row -> new Note(
                                row.text("id"),
                                row.time("written"),
                                row.text("author"),
                                row.text("body"),
                                pin(row),
                                row.timeOrNull("removed")));
    }

    /** A write whose answer was lost can be repeated under the same id, and gives one note. */
    static boolean add(Sql sql, Note note) throws SQLException {
        Note.Pin pin = note.pin();
        ParticipantRef place = pin == null ? null : pin.participant();
        return Revision.write(sql, inside -> {
            inside.run(
                    """
                    INSERT INTO notes (id, written, author, body, kind, row_key, row_name, participant, participant_name)
                    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET body = excluded.body""",
                    note.id(),
                    note.time(),
                    note.author(),
                    note.text(),
                    pin == null ? null : pin.kind(),
                    pin == null ? null : pin.key(),
                    pin == null ? null : pin.name(),
                    place == null ? null : place.key(),
                    place == null ? null : place.name());
            return true;
        });
    }

    static boolean remove(Sql sql, String id, String user, Instant now) throws SQLException {
        return Revision.write(sql, inside -> {
            inside.run("UPDATE notes SET removed = ?, removed_by = ? WHERE id = ? AND removed IS NULL", now, user, id);
            return true;
        });
    }

    /** A note on a participant, node or tenant may matter for longer than the history is kept, so it stays until removed. */
    static void dropBefore(Sql sql, Instant limit) throws SQLException {
        sql.run(
                "DELETE FROM notes WHERE removed < ? OR (written < ? AND (kind IS NULL OR kind = 'tasks'))",
                limit,
                limit);
    }

    private static Note.@Nullable Pin pin(SqlRow row) throws SQLException {
        String kind = row.textOrNull("kind");
        String place = row.textOrNull("participant");
        return kind == null
                ? null
                : new Note.Pin(
                        row.constant(RowKind.class, "kind"),
                        row.text("row_key"),
                        row.text("row_name"),
                        place == null ? null : new ParticipantRef(place, row.text("participant_name")));
    }
}
