package dev.pcmconsole.services.history;

import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.services.store.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The events that this console of a team has seen lately, for when it takes the lead. Two consoles see one change at
 * different times, so each stored event is paired with at most one seen here, of the same row and state and near in time.
 */
final class SeenEvents {
    /** How far apart two consoles may see one change. */
    static final Duration LAG = Duration.ofMinutes(5);

    private record Seen(Instant at, Event event) {}

    private record Change(RowKind kind, String key, String state) {}

    private final Deque<Seen> seen = new ArrayDeque<>();
    private final Map<Change, Deque<Instant>> unpaired = new HashMap<>();
    private @Nullable Instant firstLook;

    /** Remembers them, and returns those that the last leader did not store before this console saw them. */
    List<Event> add(List<Event> events, Instant now) {
        if (firstLook == null) {
            firstLook = now;
        }
        events.forEach(event -> seen.add(new Seen(now, event)));
        return events.stream().filter(event -> !pair(event)).toList();
    }

    /** The store is complete up to that time. Events from a little before are kept, since they claim their own pairs. */
    void storedUpTo(Instant time) {
        Instant limit = time.minus(LAG.multipliedBy(2));
        while (!seen.isEmpty() && seen.getFirst().at.isBefore(limit)) {
            seen.removeFirst();
        }
        unpaired.values().removeIf(times -> times.isEmpty() || times.getLast().isBefore(limit));
    }

    /** Drops the oldest of what does not fit, and says how many. */
    int trim() {
        return PendingWrites.trim(seen, PendingWrites.MOST_EVENTS);
    }

    /** Those that the store lacks, whose last leader recorded up to that time. */
    List<Event> missingIn(Sql sql, Instant recorded, Instant now) throws SQLException {
        Instant oldest = (seen.isEmpty() ? now : seen.getFirst().at).minus(LAG);
        // What changed before this console first looked is its baseline, and has no pair here.
        Instant first = firstLook == null ? now : firstLook;
        unpaired.clear();
        for (String kinds : List.of(EventTable.TASKS, EventTable.OTHERS)) {
            for (Map.Entry<Change, Instant> stored : sql.list(
                    "SELECT kind, key, state, time FROM events WHERE " + kinds + " AND time >= ? ORDER BY time",
                    row -> Map.entry(
                            new Change(row.constant(RowKind.class, "kind"), row.text("key"), row.text("state")),
                            row.time("time")),
                    oldest.isBefore(first) ? first : oldest)) {
                unpaired.computeIfAbsent(stored.getKey(), change -> new ArrayDeque<>(1))
                        .add(stored.getValue());
            }
        }
        List<Event> missing = new ArrayList<>();
        for (Seen one : seen) {
            if (!pair(one.event) && !one.at.isBefore(recorded.minus(LAG))) {
                missing.add(one.event);
            }
        }
        return missing;
    }

    private boolean pair(Event event) {
        Deque<Instant> times = unpaired.get(new Change(event.kind(), event.rowKey(), event.state()));
        while (times != null
                && !times.isEmpty()
                && !times.getFirst().isAfter(event.time().plus(LAG))) {
            if (!times.removeFirst().isBefore(event.time().minus(LAG))) {
                return true;
            }
        }
        return false;
    }
}
