package dev.pcmconsole.services.history;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.services.store.Revision;
import dev.pcmconsole.services.store.Sql;
import dev.pcmconsole.services.store.SqlRow;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Acknowledgements and silences. */
final class HandlingTable {
    /**
     * An earlier release writes all columns of {@code handlings} by position, so the rest has a table of its own, which an
     * older file may have already. It repeats the times, so that a name is not tied to what that release wrote later.
     */
    static final String SCHEMA = """
            CREATE TABLE IF NOT EXISTS handlers (id TEXT PRIMARY KEY, acknowledged BIGINT, acknowledged_by TEXT,
              silenced_until BIGINT, silenced_by TEXT);
            ALTER TABLE handlers ADD COLUMN acknowledged_note TEXT;
            ALTER TABLE handlers ADD COLUMN acknowledged_as TEXT""";

    private static final String NAMED = """
            SELECT h.id, h.acknowledged, h.silenced_until, h.note,
              CASE WHEN h.acknowledged = u.acknowledged THEN u.acknowledged_by END AS acknowledged_by,
              CASE WHEN h.silenced_until = u.silenced_until THEN u.silenced_by END AS silenced_by,
              CASE WHEN h.acknowledged = u.acknowledged THEN u.acknowledged_note END AS acknowledged_note,
              CASE WHEN h.acknowledged = u.acknowledged THEN u.acknowledged_as END AS acknowledged_as
            FROM handlings h LEFT JOIN handlers u ON u.id = h.id""";

    private HandlingTable() {}

    static Map<String, Handling> read(Sql sql) throws SQLException {
        return sql.list(query(sql), row -> Map.entry(row.text("id"), handling(row))).stream()
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue, (first, same) -> first));
    }

    /** Each change is made to what is stored now, so that a silence does not undo another console's acknowledgement. */
    static boolean change(Sql sql, Map<String, UnaryOperator<Handling>> changes) throws SQLException {
        return Revision.write(sql, inside -> {
            Map<String, Handling> stored = read(inside);
            for (Map.Entry<String, UnaryOperator<Handling>> change : changes.entrySet()) {
                String id = change.getKey();
                put(inside, id, change.getValue().apply(stored.getOrDefault(id, Handling.NONE)));
            }
            return true;
        });
    }

    static void dropBefore(Sql sql, Instant limit) throws SQLException {
        sql.run("""
                DELETE FROM handlings WHERE coalesce(acknowledged, 0) < ? AND coalesce(silenced_until, 0) < ?
                AND id NOT IN (SELECT id FROM alerts WHERE resolved IS NULL)""", limit, limit);
        sql.run("DELETE FROM handlers WHERE id NOT IN (SELECT id FROM handlings)");
    }

    /** A command may meet an older file, which lacks the last two columns or the whole second table. */
    private static String query(Sql sql) throws SQLException {
        if (sql.has("revision")) {
            return NAMED;
        }
        return sql.has("handlers") ? NAMED.replaceAll("u\\.acknowledged_(note|as)", "NULL") : """
                SELECT *, NULL AS acknowledged_by, NULL AS silenced_by, NULL AS acknowledged_note, NULL AS acknowledged_as
                FROM handlings""";
    }

    private static Handling handling(SqlRow row) throws SQLException {
        return new Handling(
                row.timeOrNull("acknowledged"),
                row.timeOrNull("silenced_until"),
                row.text("note"),
                row.textOrNull("acknowledged_by"),
                row.textOrNull("silenced_by"),
                requireNonNullElse(row.textOrNull("acknowledged_note"), ""),
                row.textOrNull("acknowledged_as") == null ? null : row.constant(Severity.class, "acknowledged_as"));
    }

    private static void put(Sql sql, String id, Handling next) throws SQLException {
        sql.run("""
                INSERT INTO handlings (id, acknowledged, silenced_until, note) VALUES (?, ?, ?, ?)
                ON CONFLICT (id) DO UPDATE SET acknowledged = excluded.acknowledged,
                  silenced_until = excluded.silenced_until, note = excluded.note""", id, next.acknowledged(), next.silencedUntil(), next.note());
        sql.run(
                """
                INSERT INTO handlers (id, acknowledged, acknowledged_by, silenced_until, silenced_by, acknowledged_note,
                  acknowledged_as) VALUES (?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (id) DO UPDATE SET acknowledged = excluded.acknowledged, acknowledged_by = excluded.acknowledged_by,
                  silenced_until = excluded.silenced_until, silenced_by = excluded.silenced_by,
                  acknowledged_note = excluded.acknowledged_note, acknowledged_as = excluded.acknowledged_as""",
                id,
                next.acknowledged(),
                next.acknowledgedBy(),
                next.silencedUntil(),
                next.silencedBy(),
                next.acknowledgedNote(),
                next.acknowledgedAs());
    }
}
