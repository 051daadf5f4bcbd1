package dev.pcmconsole.services.history;

import dev.pcmconsole.model.insight.Census;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.store.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The format of the history, and how it is kept within its bounds. */
final class Tables {
    private static final Duration LOAD_KEPT = Duration.ofHours(2);
    private static final int FEW_TASK_EVENTS = 1000;
    private static final int MOST_CUTS = 50;

    /** One statement deletes about this many rows at most, so that it ends within a server's time limit. */
    static final int MOST_DELETED = 200_000;

    private static final String SCHEMA = """
            CREATE TABLE events (time INTEGER NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL,
              participant TEXT, participant_name TEXT, tenant TEXT, severity TEXT NOT NULL, state TEXT NOT NULL,
              message TEXT NOT NULL, about TEXT, UNIQUE (key, time, state));
            CREATE INDEX events_by_time ON events (time);
            CREATE INDEX rare_events_by_time ON events (time) WHERE kind <> 'tasks';
            CREATE TABLE alerts (id TEXT NOT NULL, fired INTEGER NOT NULL, since INTEGER NOT NULL, raised INTEGER NOT NULL,
              confirmed INTEGER NOT NULL, resolved INTEGER, finding TEXT NOT NULL, PRIMARY KEY (id, fired));
            CREATE TABLE handlings (id TEXT PRIMARY KEY, acknowledged INTEGER, silenced_until INTEGER, note TEXT NOT NULL);
            CREATE TABLE observed (start INTEGER PRIMARY KEY, finish INTEGER NOT NULL);
            CREATE TABLE load (time INTEGER NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, percent REAL NOT NULL,
              PRIMARY KEY (time, kind, key)) WITHOUT ROWID;
            CREATE TABLE usage (time INTEGER NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL,
              hours REAL NOT NULL, allocated REAL, used REAL, idle REAL, PRIMARY KEY (time, kind, key)) WITHOUT ROWID;
            CREATE TABLE cuts (what TEXT PRIMARY KEY, time INTEGER NOT NULL)""";

    /**
     * The statements that bring a database from each version to the next, with semicolons between. A new table or column is
     * a new entry at the end, and a released entry never changes.
     */
    static final List<String> STEPS = List.of(
            SCHEMA,
            FinishedTable.SCHEMA + ";" + AllocationTable.SCHEMA,
            JournalTable.SCHEMA + ";" + Recorders.SCHEMA,
            HandlingTable.SCHEMA + ";" + NoteTable.SCHEMA + ";" + Revision.SCHEMA + ";" + CensusTable.SCHEMA
                    + ";CREATE INDEX IF NOT EXISTS events_by_tenant ON events (tenant, time) WHERE tenant IS NOT NULL");

    private Tables() {}

    /** Drops what is too old, and then the oldest until the rest fits: first the journal, and then task events. */
    static void prune(Database database, Sql sql, Instant now, Operations.Retention retention) throws SQLException {
        sql.transaction(inside -> {
            inside.run("DELETE FROM load WHERE time < ?", now.minus(LOAD_KEPT));
            CensusTable.dropBefore(inside, now.minus(Census.SPAN));
            NoteTable.dropBefore(inside, now.minus(retention.keep()));
            return dropBefore(inside, now.minus(retention.keep()));
        });
        sql.afterDeleting();
        database.makeRoom(sql, retention.bytes(), now);
        for (int cut = 0; cut < MOST_CUTS && database.isOver(sql, retention.bytes(), now); cut++) {
            sql.transaction(inside -> dropOldestTenth(inside, now));
            sql.afterDeleting();
        }
    }

    /** Notes that rows of that kind were dropped for size, up to that time. */
    static void noteCut(Sql sql, String what, long until) throws SQLException {
        sql.run(
                "INSERT INTO cuts VALUES (?, ?) ON CONFLICT (what) DO UPDATE SET time = excluded.time WHERE cuts.time < excluded.time",
                what,
                until);
    }

    private static boolean dropOldestTenth(Sql sql, Instant now) throws SQLException {
        boolean droppedRows = FinishedTable.dropOldestTenth(sql);
        long tasks = sql.number(
                "SELECT count(*) FROM (SELECT 1 FROM events WHERE kind = 'tasks' LIMIT ?) AS some_tasks",
                10 * MOST_DELETED);
        if (tasks > FEW_TASK_EVENTS) {
            long until = sql.number(
                    "SELECT time FROM events WHERE kind = 'tasks' ORDER BY time LIMIT 1 OFFSET ?", tasks / 10);
            sql.run("DELETE FROM events WHERE kind = 'tasks' AND time <= ?", until);
            noteCut(sql, "tasks", until);
            return true;
        }
        if (droppedRows) {
            return true;
        }
        long oldest = sql.number("SELECT coalesce(min(start), ?) FROM observed", now);
        return dropBefore(sql, Instant.ofEpochMilli(oldest + (now.toEpochMilli() - oldest) / 10 + 1));
    }

    /** Also shortens the observed spans, so that a period whose records are gone does not pass for a quiet one. */
    private static boolean dropBefore(Sql sql, Instant wanted) throws SQLException {
        Instant limit = sql
                .list(
                        "SELECT time FROM events WHERE time < ? ORDER BY time LIMIT 1 OFFSET ?",
                        row -> row.time("time").plusMillis(1),
                        wanted,
                        MOST_DELETED)
                .stream()
                .findFirst()
                .orElse(wanted);
        for (String rows : List.of(
                "events WHERE time",
                "usage WHERE time + 3600000",
                "allocations WHERE time + 3600000",
                "finished WHERE time",
                "load WHERE time",
                "alerts WHERE resolved",
                "observed WHERE finish")) {
            sql.run("DELETE FROM " + rows + " < ?", limit);
        }
        CensusTable.dropBefore(sql, limit);
        long finish = sql.number("SELECT max(finish) FROM observed WHERE start <= ?", limit);
        if (finish != 0) {
            sql.run("DELETE FROM observed WHERE start <= ?", limit);
            sql.run("INSERT INTO observed VALUES (?, ?)", limit, finish);
        }
        HandlingTable.dropBefore(sql, limit);
        return true;
    }
}
