package dev.pcmconsole.services.history;

import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.model.alert.AnnouncedAlerts;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.services.store.Lease;
import dev.pcmconsole.services.store.Sql;
import dev.pcmconsole.services.store.StoreException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Recorder} needs to take over from another console with nothing lost or doubled. The store is what a team
 * agrees on, so a step of an alert is told only once it is stored.
 */
final class TeamTurn implements Turn {
    private static final int MOST_UNTOLD = 1000;

    /** A console whose clock was further ahead must not make all later records look stored. */
    private static final Duration CLOCK_SLACK = Duration.ofMinutes(1);

    private final History history;
    private final Lease lease;
    private final SeenEvents seen = new SeenEvents();
    private final Deque<AlertChange> unstored = new ArrayDeque<>();
    private final List<AlertChange> untold = new ArrayList<>();
    private AnnouncedAlerts announced = new AnnouncedAlerts(List.of());
    private @Nullable Instant unwatchedSince;
    private long term = Lease.NONE;
    private boolean unanswered;

    TeamTurn(History history, Lease lease) {
        this.history = history;
        this.lease = lease;
    }

    /** A leader keeps the turn while it cannot reach the store. */
    @Override
    public boolean isHeld() {
        return lease.term() != Lease.NONE;
    }

    @Override
    public Duty duty() {
        if (term != Lease.NONE && term == lease.term()) {
            return Duty.RECORD;
        }
        return lease.allowed() ? Duty.STAND_BY : Duty.NONE;
    }

    @Override
    public Optional<List<Alert>> takeOver(PendingWrites pending, Instant now) throws HistoryException {
        long next = lease.term();
        if (next == Lease.NONE || next == term) {
            return Optional.empty();
        }
        Instant recorded = history.database.use(sql -> recordedUpTo(sql, now));
        List<Alert> firing = history.alerts().stream().filter(Alert::active).toList();
        List<Event> missing = history.database.use(sql -> seen.missingIn(sql, recorded, now));
        pending.beginAt(recorded);
        pending.events.addAll(missing);
        term = next;
        announced = new AnnouncedAlerts(firing);
        unwatchedSince = recorded;
        unstored.clear();
        return Optional.of(firing);
    }

    @Override
    public List<Event> unstored(List<Event> events, Instant now) {
        return seen.add(events, now);
    }

    @Override
    public int trim() {
        return seen.trim();
    }

    /** They are the steps by which these alerts differ from the stored ones, whatever this console's rules noted. */
    @Override
    public List<AlertChange> stepsToStore(List<AlertChange> noted, List<Alert> alerts, Instant now) {
        List<AlertChange> steps = new ArrayList<>();
        if (unwatchedSince != null) {
            steps.addAll(announced.missedSince(unwatchedSince, alerts));
            unwatchedSince = null;
        }
        steps.addAll(announced.update(alerts, now));
        unstored.addAll(steps);
        PendingWrites.trim(unstored, MOST_UNTOLD);
        return steps;
    }

    @Override
    public boolean mayStore(Alert alert) {
        return duty() == Duty.RECORD && announced.has(alert);
    }

    @Override
    public void standBy(PendingWrites pending, Instant now) throws HistoryException {
        Instant recorded = history.database.use(sql -> recordedUpTo(sql, now));
        pending.dropUpTo(recorded);
        seen.storedUpTo(recorded);
    }

    @Override
    public <T> T transaction(Sql sql, Sql.Work<T> work) throws SQLException {
        return history.database.asLeader(sql, term, work);
    }

    @Override
    public void write(Sql sql, PendingWrites pending, Instant now) throws SQLException {
        // A write whose answer was lost may have been stored.
        if (unanswered) {
            pending.dropUpTo(recordedUpTo(sql, now));
        }
        unanswered = true;
        transaction(sql, pending::insert);
        unanswered = false;
        untold.addAll(unstored);
        unstored.clear();
        seen.storedUpTo(now);
    }

    @Override
    public List<AlertChange> takeStoredSteps() {
        List<AlertChange> steps = List.copyOf(untold);
        untold.clear();
        return steps;
    }

    @Override
    public void close() {
        try {
            lease.release();
        } catch (StoreException away) {
            // The lease then runs out by itself.
        }
    }

    /** The time up to which any console has recorded. */
    private static Instant recordedUpTo(Sql sql, Instant now) throws SQLException {
        Instant latest = now.plus(CLOCK_SLACK);
        return Instant.ofEpochMilli(Math.min(
                latest.toEpochMilli(), sql.number("SELECT max(finish) FROM observed WHERE start <= ?", latest)));
    }
}
