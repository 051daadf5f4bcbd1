package dev.pcmconsole.services.history;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.codec.TaskCodec;
import dev.pcmconsole.services.store.Sql;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The last row of each finished task, which outlasts its scheduler's memory of it. */
final class FinishedTable {
    static final String SCHEMA = """
            CREATE TABLE finished (key TEXT PRIMARY KEY, time INTEGER NOT NULL, id TEXT NOT NULL, array_id TEXT,
              participant TEXT, task BLOB NOT NULL);
            CREATE INDEX finished_by_time ON finished (time);
            CREATE INDEX finished_by_id ON finished (id);
            CREATE INDEX finished_by_array ON finished (array_id) WHERE array_id IS NOT NULL""";

    private static final int FEW = 100;

    /** {@code time} is its end, or the nearest to that which is known. */
    record Entry(Instant time, Task task) {}

    private FinishedTable() {}

    static void write(Sql sql, Collection<Entry> entries) throws SQLException {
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

    /** The newest first. */
    static List<Task> read(Sql sql, String condition, int most, @Nullable Object... values) throws SQLException {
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

    /** False if there are too few to matter. */
    static boolean dropOldestTenth(Sql sql) throws SQLException {
        long count = sql.number(
                "SELECT count(*) FROM (SELECT 1 FROM finished LIMIT ?) AS some_rows", 10 * Tables.MOST_DELETED);
        if (count <= FEW) {
            return false;
        }
        long until = sql.number("SELECT time FROM finished ORDER BY time LIMIT 1 OFFSET ?", count / 10);
        sql.run("DELETE FROM finished WHERE time <= ?", until);
        Tables.noteCut(sql, "finished", until);
        return true;
    }
}
