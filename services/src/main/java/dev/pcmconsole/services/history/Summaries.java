package dev.pcmconsole.services.history;

import dev.pcmconsole.model.event.Handover;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.services.store.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the views need of a whole hour of events, so that a long period need not be read. An hour has an exact summary or
 * none: whatever adds or deletes events also forgets their hours. Those are then read from the events, until the recorder
 * sums them up again.
 */
final class Summaries {
    static final String SCHEMA = """
            CREATE TABLE summaries (time INTEGER PRIMARY KEY, changes INTEGER NOT NULL);
            CREATE TABLE tallies (time INTEGER NOT NULL, participant TEXT, name TEXT, succeeded INTEGER NOT NULL,
              failed INTEGER NOT NULL, cancelled INTEGER NOT NULL, gone INTEGER NOT NULL);
            CREATE INDEX tallies_by_time ON tallies (time);
            CREATE TABLE mentions (key TEXT NOT NULL, time INTEGER NOT NULL, PRIMARY KEY (key, time)) WITHOUT ROWID;
            CREATE INDEX mentions_by_time ON mentions (time)""";

    private static final Duration HOUR = Duration.ofHours(1);
    private static final String WITHIN = "time >= ? AND time < ?";

    private static final String TALLY_EVENTS = """
            SELECT participant, max(participant_name) AS name, count(*) FILTER (WHERE state = 'succeeded') AS succeeded,
              count(*) FILTER (WHERE state = 'failed') AS failed, count(*) FILTER (WHERE state = 'cancelled') AS cancelled,
              count(*) FILTER (WHERE state = 'gone') AS gone
            FROM events WHERE kind = 'tasks' AND time >= ? AND time < ? AND state IN ('succeeded', 'failed', 'cancelled', 'gone')
            GROUP BY participant""";

    private static final String TALLY_HOURS = """
            SELECT participant, max(name) AS name, sum(succeeded) AS succeeded, sum(failed) AS failed,
              sum(cancelled) AS cancelled, sum(gone) AS gone FROM tallies WHERE time >= ? AND time < ? GROUP BY participant""";

    private static final String COUNT_CHANGES =
            "SELECT count(*) FROM events WHERE " + EventTable.CHANGES + " AND " + WITHIN;

    /** The number of changes of participants, nodes and services, and the tasks that ended on each participant. */
    record Counts(long changes, List<Handover.Tally> tasks) {}

    private Summaries() {}

    static Span hourOf(Instant time) {
        Instant start = time.truncatedTo(ChronoUnit.HOURS);
        return new Span(start, start.plus(HOUR));
    }

    /** Drops the summary of each hour that has a part in one of the spans. */
    static void forget(Sql sql, Collection<Span> spans) throws SQLException {
        for (String table : List.of("summaries", "tallies", "mentions")) {
            sql.runEach(
                    "DELETE FROM " + table + " WHERE " + WITHIN,
                    Span.joined(spans),
                    span -> Sql.values(hourOf(span.from()).from(), span.to()));
        }
    }

    /** The hours before that time that have events and no summary, the newest first. */
    static List<Span> missing(Sql sql, Instant before, int most) throws SQLException {
        Span past = new Span(Tables.EARLIEST, hourOf(before).from());
        Deque<Span> gaps = new ArrayDeque<>(past.without(summed(sql, past)));
        List<Span> hours = new ArrayList<>();
        while (!gaps.isEmpty() && hours.size() < most) {
            Span gap = gaps.removeLast();
            List<Instant> last = new ArrayList<>();
            for (String kinds : List.of(EventTable.TASKS, EventTable.OTHERS)) {
                last.addAll(sql.list(
                        "SELECT time FROM events WHERE " + kinds + " AND " + WITHIN + " ORDER BY time DESC LIMIT 1",
                        row -> row.time("time"),
                        gap.from(),
                        gap.to()));
            }
            if (!last.isEmpty()) {
                Span hour = hourOf(Collections.max(last));
                hours.add(hour);
                gaps.addLast(new Span(gap.from(), hour.from()));
            }
        }
        return hours;
    }

    /** For use in a transaction. It says how many events of that hour it counted. */
    static long add(Sql sql, Span hour) throws SQLException {
        // Another transaction may be adding events that this one cannot see, and then forgets the hour before or after
        // this.
        sql.keepWritersFrom("summaries");
        forget(sql, List.of(hour));
        sql.run("INSERT INTO summaries VALUES (?, (" + COUNT_CHANGES + "))", hour.from(), hour.from(), hour.to());
        sql.run(
                "INSERT INTO tallies SELECT ?, * FROM (" + TALLY_EVENTS + ") AS counted",
                hour.from(),
                hour.from(),
                hour.to());
        Set<String> keys = new HashSet<>();
        sql.list(
                "SELECT about FROM events WHERE " + EventTable.OTHERS + " AND about IS NOT NULL AND " + WITHIN,
                row -> Collections.addAll(keys, row.text("about").split("\n", -1)),
                hour.from(),
                hour.to());
        sql.runEach(
                "INSERT INTO mentions VALUES (?, ?) ON CONFLICT DO NOTHING", keys, key -> Sql.values(key, hour.from()));
        return keys.size()
                + sql.number(
                        "SELECT count(*) FROM events WHERE " + EventTable.TASKS + " AND " + WITHIN,
                        hour.from(),
                        hour.to());
    }

    /** For use in a snapshot. The end of the period is not part of it. */
    static Counts count(Sql sql, Span period) throws SQLException {
        List<Span> summed = summed(sql, period);
        Map<Optional<String>, Handover.Tally> tasks = new HashMap<>();
        long changes = 0;
        if (!summed.isEmpty()) {
            Span hours =
                    new Span(summed.get(0).from(), summed.get(summed.size() - 1).to());
            changes = sql.number("SELECT sum(changes) FROM summaries WHERE " + WITHIN, hours.from(), hours.to());
            tally(sql, TALLY_HOURS, hours, tasks);
        }
        for (Span gap : period.without(summed)) {
            changes += sql.number(COUNT_CHANGES, gap.from(), gap.to());
            tally(sql, TALLY_EVENTS, gap, tasks);
        }
        return new Counts(
                changes,
                tasks.values().stream()
                        .sorted(Comparator.comparingLong(Handover.Tally::failed)
                                .thenComparingLong(Handover.Tally::succeeded)
                                .reversed()
                                .thenComparing(tally -> String.valueOf(tally.participant())))
                        .toList());
    }

    /** For use in a snapshot. The times up to then in which an alert may have been about the row with that key, in order. */
    static List<Span> mentioning(Sql sql, String key, Instant until) throws SQLException {
        Span all = new Span(Tables.EARLIEST, until.plusMillis(1));
        List<Span> summed = summed(sql, all);
        List<Span> spans = new ArrayList<>(all.without(summed));
        if (!summed.isEmpty()) {
            // The keys of an alert are kept as lines.
            spans.addAll(sql.list(
                    "SELECT time FROM mentions WHERE key = ? AND time <= ?",
                    row -> hourOf(row.time("time")),
                    key.split("\n", -1)[0],
                    until));
        }
        return Span.joined(spans);
    }

    /** The hours with a summary that lie wholly in the period, in order. */
    private static List<Span> summed(Sql sql, Span period) throws SQLException {
        return !sql.has("summaries")
                ? List.of()
                : sql.list(
                        "SELECT time FROM summaries WHERE time BETWEEN ? AND ? ORDER BY time",
                        row -> hourOf(row.time("time")),
                        period.from(),
                        period.to().minus(HOUR));
    }

    private static void tally(Sql sql, String query, Span span, Map<Optional<String>, Handover.Tally> sums)
            throws SQLException {
        sql.list(
                query,
                row -> sums.merge(
                        Optional.ofNullable(row.textOrNull("participant")),
                        new Handover.Tally(
                                row.textOrNull("name"),
                                row.whole("succeeded"),
                                row.whole("failed"),
                                row.whole("cancelled"),
                                row.whole("gone")),
                        Handover.Tally::plus),
                span.from(),
                span.to());
    }
}
