package dev.pcmconsole.services.history;

import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.Load;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.insight.Census;
import dev.pcmconsole.model.insight.RecentPast;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** What is waiting to be written. It is written in one transaction, and kept until that has succeeded. */
final class PendingWrites {
    static final int MOST_EVENTS = 200_000;
    private static final int MOST_OTHERS = 50_000;
    private static final int MOST_ALLOCATION_SAMPLES = 240;
    static final double MILLIS_IN_HOUR = 3_600_000;

    /** One reading of a load, which is counted for the whole span since the reading before. */
    record Sample(Span span, Load load) {}

    final Deque<Event> events = new ArrayDeque<>();
    final Deque<Alert> alerts = new ArrayDeque<>();
    final Deque<Sample> samples = new ArrayDeque<>();
    final Deque<Span> observed = new ArrayDeque<>();
    final Deque<Census> censuses = new ArrayDeque<>();
    final Deque<FinishedTable.Entry> finished = new ArrayDeque<>();
    final Deque<AllocationTable.Sample> allocations = new ArrayDeque<>();

    /** Drops the oldest of what does not fit, and says how many. */
    int trim() {
        // Older censuses than these would be pruned as soon as they were written, so they are no loss.
        trim(censuses, RecentPast.MOST_CENSUSES);
        // An hour that lacks these counts as not observed.
        trim(allocations, MOST_ALLOCATION_SAMPLES);
        return trim(events, MOST_EVENTS)
                + trim(finished, MOST_OTHERS)
                + trim(alerts, MOST_OTHERS)
                + trim(samples, MOST_OTHERS)
                + trim(observed, MOST_OTHERS);
    }

    void write(Sql sql) throws SQLException {
        sql.transaction(this::insert);
        List.of(events, alerts, samples, observed, censuses, finished, allocations)
                .forEach(Collection::clear);
    }

    private boolean insert(Sql sql) throws SQLException {
        sql.runEach(
                "INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                events,
                event -> Sql.values(
                        event.time(),
                        event.kind(),
                        event.rowKey(),
                        event.name(),
                        event.participant() == null ? null : event.participant().key(),
                        event.participantName(),
                        event.tenant(),
                        event.severity(),
                        event.state(),
                        StoredJson.write(event.message()).toString(),
                        event.about().isEmpty() ? null : "\n" + String.join("\n", event.about()) + "\n"));
        // Two consoles give one alert different firing times. Its open row is updated, so that it is not stored twice.
        sql.runEach(
                """
                INSERT OR REPLACE INTO alerts VALUES
                (?1, coalesce((SELECT fired FROM alerts WHERE id = ?1 AND resolved IS NULL AND typeof(fired) = 'integer'), ?2), ?3, ?4, ?5, ?6, ?7)""",
                alerts,
                alert -> Sql.values(
                        alert.id(),
                        alert.fired(),
                        alert.since(),
                        alert.raised(),
                        alert.confirmed(),
                        alert.resolved(),
                        StoredJson.write(alert.finding()).toString()));
        sql.runEach(
                "INSERT OR REPLACE INTO observed VALUES (?, ?)", observed, span -> Sql.values(span.from(), span.to()));
        sql.runEach(
                "INSERT OR REPLACE INTO load VALUES (?, ?, ?, ?)",
                samples.stream()
                        .filter(sample -> sample.load().percent() != null)
                        .toList(),
                sample -> Sql.values(
                        sample.span().to(),
                        sample.load().kind(),
                        sample.load().key(),
                        sample.load().percent()));
        sql.runEach("""
                INSERT INTO usage VALUES (?1, ?2, ?3, ?4, ?5, ?5 * ?6, ?5 * ?7, ?5 * ?8) ON CONFLICT DO UPDATE SET
                name = excluded.name, hours = hours + excluded.hours,
                allocated = coalesce(allocated + excluded.allocated, allocated, excluded.allocated),
                used = coalesce(used + excluded.used, used, excluded.used),
                idle = coalesce(idle + excluded.idle, idle, excluded.idle)""", samples.stream().flatMap(PendingWrites::split).toList(), sample -> {
            Load load = sample.load();
            return Sql.values(
                    sample.span().from().truncatedTo(ChronoUnit.HOURS),
                    load.kind(),
                    load.key(),
                    load.name(),
                    sample.span().length().toMillis() / MILLIS_IN_HOUR,
                    load.allocated(),
                    load.used(),
                    load.idle());
        });
        CensusTable.write(sql, censuses);
        FinishedTable.write(sql, finished);
        AllocationTable.write(sql, allocations);
        return true;
    }

    private static Stream<Sample> split(Sample sample) {
        return byHour(sample.span()).stream().map(part -> new Sample(part, sample.load()));
    }

    /** For a span of less than an hour. */
    static List<Span> byHour(Span span) {
        Instant hour = span.to().truncatedTo(ChronoUnit.HOURS);
        return (hour.isAfter(span.from())
                        ? Stream.of(new Span(span.from(), hour), new Span(hour, span.to()))
                        : Stream.of(span))
                .filter(part -> !part.length().isZero())
                .toList();
    }

    private static int trim(Deque<?> queue, int most) {
        int excess = Math.max(0, queue.size() - most);
        for (int i = 0; i < excess; i++) {
            queue.removeFirst();
        }
        return excess;
    }
}
