package dev.pcmconsole.services.history;

import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.insight.Census;
import dev.pcmconsole.services.store.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One round of keeping the history within its bounds, and its hours summed up. The recorder writes nothing meanwhile, so a round
 * ends after a fixed amount of work.
 */
final class Upkeep {
    /** The names of what may be cut for size, in the table {@code cuts}. */
    static final String TASK_EVENTS = "tasks";

    static final String FINISHED = "finished";

    private static final Duration LOAD_KEPT = Duration.ofHours(2);
    private static final int FEW = 100;
    private static final String TASK_ROWS = "events WHERE " + EventTable.TASKS;
    private static final String OTHER_ROWS = "events WHERE " + EventTable.OTHERS;
    private static final String FINISHED_ROWS = "finished WHERE 1 = 1";

    /** Work is counted in rows deleted. */
    private static final int MOST_WORK = 50_000;

    private static final int WORK_OF_A_STEP = 1000;
    private static final int ROWS_READ_FOR_ONE_DELETED = 5;

    private final Database database;
    private final Turn turn;
    private final Sql sql;
    private final Instant now;
    private long left;

    Upkeep(Database database, Turn turn, Sql sql, Instant now) {
        this.database = database;
        this.turn = turn;
        this.sql = sql;
        this.now = now;
    }

    /** The time up to which such rows were dropped for size, if any were. */
    static Optional<Instant> cutOf(Sql sql, String what) throws SQLException {
        return sql.list("SELECT time FROM cuts WHERE what = ?", row -> row.time("time"), what).stream()
                .findFirst();
    }

    /**
     * Drops what is too old, and then the oldest until the rest fits: first the journal, and then what is kept of tasks. It
     * returns false if it has left work for another round. A write of many rows lets it drop as many more.
     */
    boolean run(Duration keep, long mostBytes, int rowsToCome) throws SQLException {
        left = MOST_WORK + 2L * rowsToCome;
        delete(inside -> {
            inside.run("DELETE FROM load WHERE time < ?", now.minus(LOAD_KEPT));
            CensusTable.dropBefore(inside, now.minus(Census.SPAN));
            NoteTable.dropBefore(inside, now.minus(keep));
            return dropBefore(now.minus(keep));
        });
        while (left > 0 && database.isOver(sql, mostBytes, now)) {
            left -= WORK_OF_A_STEP;
            if (!turn.transaction(sql, inside -> database.dropOldestOfJournal(inside, now))) {
                delete(inside -> dropOldestTenth());
            }
        }
        // Summing up has a share of its own, so that a history which is always over its size still gets it.
        boolean fits = left > 0;
        return sumUp() && fits;
    }

    private boolean sumUp() throws SQLException {
        left = MOST_WORK;
        for (Span hour : Summaries.missing(sql, now, MOST_WORK / WORK_OF_A_STEP)) {
            left -= WORK_OF_A_STEP
                    + turn.transaction(sql, inside -> Summaries.add(inside, hour)) / ROWS_READ_FOR_ONE_DELETED;
            if (left <= 0) {
                return false;
            }
        }
        return true;
    }

    private void delete(Sql.Work<Boolean> work) throws SQLException {
        turn.transaction(sql, work);
        sql.afterDeleting();
    }

    private boolean dropOldestTenth() throws SQLException {
        boolean rows = cut(FINISHED, FINISHED_ROWS).isPresent();
        Optional<Span> events = cut(TASK_EVENTS, TASK_ROWS);
        if (events.isPresent()) {
            Summaries.forget(sql, List.of(events.get()));
        } else if (!rows) {
            long oldest = sql.number("SELECT coalesce(min(start), ?) FROM observed", now);
            dropBefore(Instant.ofEpochMilli(oldest + (now.toEpochMilli() - oldest) / 10 + 1));
        }
        return true;
    }

    /** Drops the oldest of those rows, unless there are too few to matter, and gives the time that they covered. */
    private Optional<Span> cut(String what, String rows) throws SQLException {
        long count = sql.number(
                "SELECT count(*) FROM (SELECT time FROM " + rows + " ORDER BY time LIMIT ?) AS oldest", 5 * MOST_WORK);
        if (count <= FEW) {
            return Optional.empty();
        }
        Instant first = timeAt(rows, 0).orElse(Tables.EARLIEST);
        Instant until = timeAt(rows, count / 10).orElse(first);
        left -= sql.change("DELETE FROM " + rows + " AND time <= ?", until);
        sql.run(
                "INSERT INTO cuts VALUES (?, ?) ON CONFLICT (what) DO UPDATE SET time = excluded.time WHERE cuts.time < excluded.time",
                what,
                until);
        return Optional.of(new Span(first, until.plusMillis(1)));
    }

    /** Also shortens the observed spans, so that a period whose records are gone does not pass for a quiet one. */
    private boolean dropBefore(Instant wanted) throws SQLException {
        List<String> many = List.of(TASK_ROWS, OTHER_ROWS, FINISHED_ROWS);
        Instant limit = wanted;
        for (String rows : many) {
            limit = timeAt(rows + " AND time < " + limit.toEpochMilli(), MOST_WORK)
                    .map(time -> time.plusMillis(1))
                    .orElse(limit);
        }
        for (String rows : many) {
            left -= sql.change("DELETE FROM " + rows + " AND time < ?", limit);
        }
        for (String hourly : List.of("usage", "allocations")) {
            sql.run("DELETE FROM " + hourly + " WHERE time < ?", limit.minus(Duration.ofHours(1)));
        }
        for (String rows : List.of("load WHERE time", "alerts WHERE resolved", "observed WHERE finish")) {
            sql.run("DELETE FROM " + rows + " < ?", limit);
        }
        CensusTable.dropBefore(sql, limit);
        long finish = sql.number("SELECT max(finish) FROM observed WHERE start <= ?", limit);
        if (finish != 0) {
            sql.run("DELETE FROM observed WHERE start <= ?", limit);
            sql.run("INSERT INTO observed VALUES (?, ?)", limit, finish);
        }
        HandlingTable.dropBefore(sql, limit);
        Summaries.forget(sql, List.of(new Span(Tables.EARLIEST, limit)));
        return true;
    }

    /** The time of the row that has that many older ones. */
    private Optional<Instant> timeAt(String rows, long older) throws SQLException {
        return sql
                .list("SELECT time FROM " + rows + " ORDER BY time LIMIT 1 OFFSET ?", row -> row.time("time"), older)
                .stream()
                .findFirst();
    }
}
