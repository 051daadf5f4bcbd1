package dev.pcmconsole.services.history;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.event.NewlyFinished;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.codec.TaskCodec;
import dev.pcmconsole.services.store.Sql;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** The last row of each finished task, which outlasts its scheduler's memory of it. */
final class FinishedTable {
    static final String SCHEMA = """
            CREATE TABLE finished (key TEXT PRIMARY KEY, time INTEGER NOT NULL, id TEXT NOT NULL, array_id TEXT,
              participant TEXT, task BLOB NOT NULL);
            CREATE INDEX finished_by_time ON finished (time);
            CREATE INDEX finished_by_id ON finished (id);
            CREATE INDEX finished_by_array ON finished (array_id) WHERE array_id IS NOT NULL""";

    static final String BY_PARTICIPANT = "CREATE INDEX finished_by_participant ON finished (participant, time)";

    /** Each step is one look into the index. */
    private static final String PARTICIPANTS = """
            WITH RECURSIVE listed (participant) AS (SELECT min(participant) FROM finished UNION ALL
              SELECT (SELECT min(participant) FROM finished WHERE participant > listed.participant) FROM listed
              WHERE participant IS NOT NULL)
            SELECT participant FROM listed WHERE participant IS NOT NULL""";

    private FinishedTable() {}

    static void write(Sql sql, Collection<NewlyFinished.Entry> entries) throws SQLException {
        sql.runEach("""
                INSERT INTO finished VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE SET time = excluded.time,
                id = excluded.id, array_id = excluded.array_id, participant = excluded.participant, task = excluded.task""", entries, entry -> {
            Task task = entry.task();
            ParticipantRef place = task.participant();
            return Sql.values(
                    task.key(),
                    entry.time(),
                    task.id(),
                    task.arrayId(),
                    place == null ? null : place.key(),
                    TaskCodec.encode(task));
        });
    }

    /** The newest first of those that ended in the period, but for those of some participants' keys. */
    static List<Task> during(Sql sql, Span period, Set<String> except, int most) throws SQLException {
        String during = "time BETWEEN " + period.from().toEpochMilli() + " AND "
                + period.to().toEpochMilli();
        if (except.isEmpty() || !sql.has("finished")) {
            return read(sql, during, most);
        }
        // An index can find the participants that are wanted, but cannot pass over those that are not.
        Object[] wanted = sql.list(PARTICIPANTS, row -> row.text("participant")).stream()
                .filter(key -> !except.contains(key))
                .toArray();
        String placed = wanted.length == 0
                ? ""
                : " OR (participant IN (?" + ", ?".repeat(wanted.length - 1) + ") AND " + during + ")";
        return read(sql, "(participant IS NULL AND " + during + ")" + placed, most, wanted);
    }

    /** Those with that id or place in an array that had ended by then. An array's number gives all its tasks. */
    static List<Task> withId(Sql sql, String id, Instant until, int most) throws SQLException {
        // The backtick is the character after the underscore.
        return read(
                sql,
                "(id = ? OR array_id = ? OR (array_id > ? AND array_id < ?)) AND time <= ?",
                most,
                id,
                id,
                id + "_",
                id + "`",
                until);
    }

    private static List<Task> read(Sql sql, String condition, int most, Object... values) throws SQLException {
        if (!sql.has("finished")) {
            return List.of();
        }
        return sql.list(
                "SELECT key, task FROM finished WHERE " + condition + " ORDER BY time DESC LIMIT " + most,
                row -> {
                    try {
                        return TaskCodec.decode(row.bytes("task"));
                    } catch (IOException e) {
                        throw new IllegalArgumentException("A row holds no task");
                    }
                },
                values);
    }
}
