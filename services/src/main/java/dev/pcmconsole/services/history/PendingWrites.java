package dev.pcmconsole.services.history;

import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.NewlyFinished;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.insight.Census;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.services.store.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is waiting to be written. It is written in one transaction, and kept until that has succeeded. */
final class PendingWrites {
    static final int MOST_EVENTS = 200_000;
    private static final int MOST_OTHERS = 50_000;
    private static final int MOST_ALLOCATION_SAMPLES = 240;
    private static final long EVENT_BYTES = 600;
    private static final long FINISHED_BYTES = 2000;
    static final double MILLIS_IN_HOUR = 3_600_000;

    final Deque<Event> events = new ArrayDeque<>();
    final Deque<Alert> alerts = new ArrayDeque<>();
    final Deque<UsageTable.Sample> samples = new ArrayDeque<>();
    final Deque<Span> observed = new ArrayDeque<>();
    final Deque<Census> censuses = new ArrayDeque<>();
    final Deque<NewlyFinished.Entry> finished = new ArrayDeque<>();
    final Deque<AllocationTable.Sample> allocations = new ArrayDeque<>();
    /** The time up to which the load was last counted, or null if a new stretch of observation begins. */
    @Nullable
    Instant sampled;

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

    /** Drops the readings that the store has up to that time, since they are added up and must not count twice. */
    void dropUpTo(Instant stored) {
        samples.removeIf(sample -> !sample.span().to().isAfter(stored));
        allocations.removeIf(sample -> !sample.span().to().isAfter(stored));
        censuses.removeIf(census -> !census.time().isAfter(stored));
        observed.removeIf(span -> !span.to().isAfter(stored));
    }

    /** For a console that takes over from another, which has counted all time up to then. */
    void beginAt(Instant start) {
        dropUpTo(start);
        UnaryOperator<Span> cut = span -> span.from().isBefore(start) ? new Span(start, span.to()) : span;
        replaceAll(samples, sample -> new UsageTable.Sample(cut.apply(sample.span()), sample.load()));
        replaceAll(allocations, sample -> new AllocationTable.Sample(cut.apply(sample.span()), sample.perHour()));
        replaceAll(observed, cut);
        if (sampled != null && sampled.isBefore(start)) {
            sampled = start;
        }
        List.of(events, alerts).forEach(Collection::clear);
    }

    /** Roughly what the write will add to a file, with its indexes. */
    long likelyBytes() {
        return EVENT_BYTES * events.size() + FINISHED_BYTES * finished.size();
    }

    void clear() {
        List.of(events, alerts, samples, observed, censuses, finished, allocations)
                .forEach(Collection::clear);
    }

    boolean insert(Sql sql) throws SQLException {
        EventTable.write(sql, events);
        AlertTable.write(sql, alerts);
        writeObserved(sql, observed);
        UsageTable.write(sql, samples);
        CensusTable.write(sql, censuses);
        FinishedTable.write(sql, finished);
        AllocationTable.write(sql, allocations);
        return true;
    }

    static void writeObserved(Sql sql, Collection<Span> spans) throws SQLException {
        sql.runEach(
                "INSERT INTO observed VALUES (?, ?) ON CONFLICT (start) DO UPDATE SET finish = excluded.finish",
                spans,
                span -> Sql.values(span.from(), span.to()));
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

    static int trim(Deque<?> queue, int most) {
        int excess = Math.max(0, queue.size() - most);
        for (int i = 0; i < excess; i++) {
            queue.removeFirst();
        }
        return excess;
    }

    private static <T> void replaceAll(Deque<T> queue, UnaryOperator<T> change) {
        for (int left = queue.size(); left > 0; left--) {
            queue.addLast(change.apply(queue.removeFirst()));
        }
    }
}
