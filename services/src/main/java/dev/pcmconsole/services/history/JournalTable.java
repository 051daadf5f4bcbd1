package dev.pcmconsole.services.history;

import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.services.codec.MomentWriter;
import dev.pcmconsole.services.store.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.sqlite.SQLiteErrorCode;

/** The journal's rows. A segment is a keyframe and the changes after it, and is kept or dropped whole. */
final class JournalTable {
    static final String SCHEMA = """
            CREATE TABLE journal (id INTEGER PRIMARY KEY, segment INTEGER NOT NULL, part INTEGER NOT NULL,
              format INTEGER NOT NULL, start INTEGER NOT NULL, finish INTEGER NOT NULL, changed INTEGER NOT NULL,
              failing INTEGER NOT NULL, samples BLOB NOT NULL, readings BLOB NOT NULL, UNIQUE (segment, part));
            CREATE INDEX journal_by_time ON journal (finish, start, segment, part, format, changed, failing)""";
    static final Instant END_OF_TIME = Instant.ofEpochMilli(Long.MAX_VALUE);

    /** A row without its content. {@code id} grows in the order of writing. */
    record Head(long id, long segment, int part, int format, Span span, boolean failing) {}

    private JournalTable() {}

    static void write(Sql sql, Collection<JournalChunk> chunks) throws SQLException {
        sql.runEach(
                """
                INSERT INTO journal (segment, part, format, start, finish, changed, failing, samples, readings)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (segment, part) DO UPDATE SET
                finish = excluded.finish, changed = excluded.changed, samples = excluded.samples, readings = excluded.readings""",
                chunks,
                chunk -> Sql.values(
                        chunk.segment,
                        chunk.part,
                        MomentWriter.VERSION,
                        chunk.start,
                        chunk.finish,
                        chunk.changed,
                        chunk.failing,
                        chunk.packedSamples(),
                        chunk.packedReadings()));
    }

    static List<Head> all(Sql sql) throws SQLException {
        return heads(sql, "1 = 1 ORDER BY id");
    }

    /** Where the clock was set back, two chunks hold a time, and this is the later of them. */
    static Optional<Head> at(Sql sql, Instant time) throws SQLException {
        return heads(sql, "finish >= ? AND start <= ? ORDER BY id DESC LIMIT 1", time, time).stream()
                .findFirst();
    }

    /** The chunks with a change that may come after a time, or before it, the nearest first. */
    static List<Head> withChanges(Sql sql, Instant time, boolean after) throws SQLException {
        return heads(
                sql,
                after ? "changed = 1 AND finish > ? ORDER BY finish" : "changed = 1 AND start < ? ORDER BY finish DESC",
                time);
    }

    static Optional<Journal.End> end(Sql sql) throws SQLException {
        return sql
                .list(
                        "SELECT id, finish, length(samples) AS bytes FROM journal ORDER BY id DESC LIMIT 1",
                        row -> new Journal.End(row.time("finish"), row.whole("id"), row.whole("bytes")))
                .stream()
                .findFirst();
    }

    static List<Head> ofSegment(Sql sql, long segment) throws SQLException {
        return heads(sql, "segment = ? ORDER BY part", segment);
    }

    static byte[] samples(Sql sql, long segment, int part) throws SQLException {
        return content(sql, "samples", segment, part);
    }

    static byte[] readings(Sql sql, long segment, int part) throws SQLException {
        return content(sql, "readings", segment, part);
    }

    static boolean hasKeyframe(Sql sql, long segment) throws SQLException {
        return sql.number("SELECT count(*) FROM journal WHERE segment = ? AND part = 0", segment) > 0;
    }

    static void dropBefore(Sql sql, Instant limit) throws SQLException {
        sql.run(
                "DELETE FROM journal WHERE segment IN (SELECT segment FROM journal" + sql.indexedBy("journal_by_time")
                        + " GROUP BY segment HAVING max(finish) < ?)",
                limit);
    }

    static void drop(Sql sql, long segment) throws SQLException {
        sql.run("DELETE FROM journal WHERE segment = ?", segment);
    }

    /** Drops the segment that was written first, if it ended before that time, and tells whether it did. */
    static boolean dropOldest(Sql sql, Instant before) throws SQLException {
        List<Long> oldest = sql.list("""
                SELECT segment FROM journal WHERE segment = (SELECT segment FROM journal ORDER BY id LIMIT 1)
                GROUP BY segment HAVING max(finish) < ?""", row -> row.whole("segment"), before);
        for (long segment : oldest) {
            drop(sql, segment);
        }
        return !oldest.isEmpty();
    }

    static long bytesSince(Sql sql, Instant time) throws SQLException {
        return sql.number("SELECT sum(length(samples) + length(readings)) FROM journal WHERE finish >= ?", time);
    }

    private static List<Head> heads(Sql sql, String condition, Object... values) throws SQLException {
        return !sql.has("journal")
                ? List.of()
                : sql.list(
                        "SELECT id, segment, part, format, start, finish, failing FROM journal"
                                + sql.indexedBy("journal_by_time") + " WHERE " + condition,
                        row -> new Head(
                                row.whole("id"),
                                row.whole("segment"),
                                (int) row.whole("part"),
                                (int) row.whole("format"),
                                new Span(row.time("start"), row.time("finish")),
                                row.flag("failing")),
                        values);
    }

    /** No bytes for a row that is gone, or whose pages are broken. That costs a stretch of replay, and not the whole file. */
    private static byte[] content(Sql sql, String column, long segment, int part) throws SQLException {
        try {
            return sql
                    .list(
                            "SELECT " + column + " FROM journal WHERE segment = ? AND part = ?",
                            row -> row.bytes(column),
                            segment,
                            part)
                    .stream()
                    .findFirst()
                    .orElse(new byte[0]);
        } catch (SQLException e) {
            if (e.getErrorCode() != SQLiteErrorCode.SQLITE_CORRUPT.code) {
                throw e;
            }
            return new byte[0];
        }
    }
}
