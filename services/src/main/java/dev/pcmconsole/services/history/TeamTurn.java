package dev.pcmconsole.services.history;

import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.model.alert.AnnouncedAlerts;
import dev.pcmconsole.services.store.Lease;
import dev.pcmconsole.services.store.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Recorder} needs to take over from another console with nothing lost or doubled. The store is what a team
 * agrees on, so a step of an alert is told only once it is stored.
 */
final class TeamTurn {
    private static final int MOST_UNTOLD = 1000;

    /** A console whose clock was further ahead must not make all later records look stored. */
    private static final Duration CLOCK_SLACK = Duration.ofMinutes(1);

    final Lease lease;
    final SeenEvents seen = new SeenEvents();
    private final Deque<AlertChange> unstored = new ArrayDeque<>();
    private final List<AlertChange> untold = new ArrayList<>();
    private AnnouncedAlerts announced = new AnnouncedAlerts(List.of());
    private @Nullable Instant unwatchedSince;
    private long term = Lease.NONE;

    TeamTurn(Lease lease) {
        this.lease = lease;
    }

    /** The time up to which any console has recorded. */
    static Instant recordedUpTo(Sql sql, Instant now) throws SQLException {
        Instant latest = now.plus(CLOCK_SLACK);
        return Instant.ofEpochMilli(Math.min(
                latest.toEpochMilli(), sql.number("SELECT max(finish) FROM observed WHERE start <= ?", latest)));
    }

    /** The term that this console last began. */
    long term() {
        return term;
    }

    boolean leads() {
        return term != Lease.NONE && term == lease.term();
    }

    void begin(long next, Instant recorded, List<Alert> firing) {
        term = next;
        announced = new AnnouncedAlerts(firing);
        unwatchedSince = recorded;
        unstored.clear();
    }

    boolean hasAnnounced(Alert alert) {
        return announced.has(alert);
    }

    /** The steps by which these alerts differ from the stored ones. */
    List<AlertChange> stepsTo(List<Alert> alerts, Instant now) {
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

    void stored(Instant upTo) {
        untold.addAll(unstored);
        unstored.clear();
        seen.storedUpTo(upTo);
    }

    List<AlertChange> takeStoredSteps() {
        List<AlertChange> steps = List.copyOf(untold);
        untold.clear();
        return steps;
    }
}
