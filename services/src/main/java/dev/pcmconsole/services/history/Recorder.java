package dev.pcmconsole.services.history;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.event.Changes;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.Load;
import dev.pcmconsole.model.event.NewlyFinished;
import dev.pcmconsole.model.event.PastLoad;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.insight.Census;
import dev.pcmconsole.model.insight.Coverage;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.usage.Use;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.store.Sql;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Writes the changes between successive fleets, their GPU load, their censuses and their alerts into the history. */
public final class Recorder implements AutoCloseable {
    private static final Duration SAMPLE_EVERY = Duration.ofMinutes(1);
    private static final Duration PRUNE_EVERY = Duration.ofMinutes(10);
    private static final int MOST_WAITING = 10_000;

    /** Records have been waiting since that time, and {@code cause} is why the last try to write them failed. */
    public record Backlog(Instant since, Message cause) {}

    private final History history;
    private final Turn turn;
    private final Changes changes = new Changes();
    private final NewlyFinished newlyFinished = new NewlyFinished();
    private final PendingWrites pending = new PendingWrites();
    private final BlockingQueue<AlertChange> steps = new LinkedBlockingQueue<>(MOST_WAITING);
    private Instant diffed = Instant.MIN;
    private Instant pruned = Instant.MIN;
    private @Nullable Span watching;
    private Instant counted = Instant.EPOCH;
    private List<SourceState> countedStates = List.of();
    private volatile RecentPast recent = RecentPast.NONE;
    private long lost;
    private volatile @Nullable Message failure;
    private volatile @Nullable Instant unwrittenSince;

    /** {@code file} is that of the history, if it has one. */
    public Recorder(History history, @Nullable Path file) {
        this.history = history;
        turn = history.lease()
                .<Turn>map(lease -> new TeamTurn(history, lease))
                .orElseGet(() -> new FileTurn(file, history.database.store()::inMemory));
    }

    /** False while another console records this history. A team's leader keeps it while it cannot reach the store. */
    public boolean hasTurn() {
        return turn.isHeld();
    }

    /**
     * If this console has just been given a team's lead, makes ready what the last leader did not store. It then returns
     * the alerts which that one left firing, and the next fleet must carry on with them.
     */
    public synchronized Optional<List<Alert>> takeOver(Instant now) throws HistoryException {
        Optional<List<Alert>> firing = turn.takeOver(pending, now);
        if (firing.isPresent()) {
            watching = pending.observed.peekLast();
        }
        return firing;
    }

    /** The steps of alerts that a team's store has taken since the last call, and that may now be told. */
    public synchronized List<AlertChange> takeStoredSteps() {
        return turn.takeStoredSteps();
    }

    /** Also true for a history that this console has to itself, in memory. */
    public boolean writes() {
        return hasTurn() || history.database.store().inMemory();
    }

    /** Queues the changes without blocking. The next {@link #record} writes them. */
    public void note(List<AlertChange> more) {
        more.forEach(steps::offer);
    }

    /** What this run has seen, whether or not it is the one that records, and what was restored. */
    public RecentPast recent() {
        return recent;
    }

    /** Adds what earlier runs recorded to {@link #recent}. */
    public synchronized void restore(Instant now) throws HistoryException {
        RecentPast stored = history.recent(now);
        recent = recent.with(stored.censuses(), stored.failures(), now);
    }

    /** Why the last write failed. Its records are kept, and are part of the next write. */
    public Optional<Message> failure() {
        return Optional.ofNullable(failure);
    }

    /** There is one only while this console takes itself for the one that records. */
    public Optional<Backlog> backlog() {
        return Optional.ofNullable(unwrittenSince).flatMap(since -> failure().map(cause -> new Backlog(since, cause)));
    }

    /**
     * Writes what has changed since the last call. A console without the recording lock writes nothing, but still
     * compares the fleets, so that it misses no change when it takes over.
     */
    public synchronized void record(Fleet fleet, Instant time, Operations.Retention retention) {
        // What waits here is compared with stored times, which have no finer part.
        Instant now = time.truncatedTo(ChronoUnit.MILLIS);
        boolean early = new Coverage(fleet.sources()).awaitsCoordinator();
        List<Event> events = early || fleet.time().equals(diffed) ? List.of() : changes.in(fleet);
        diffed = early ? Instant.MIN : fleet.time();
        List<AlertChange> noted = new ArrayList<>();
        steps.drainTo(noted);
        List<Census> censuses = census(fleet, now).stream().toList();
        recent = recent.with(censuses, events, now);
        Turn.Duty duty = turn.duty();
        boolean leads = duty == Turn.Duty.RECORD;
        unwrittenSince = leads ? requireNonNullElse(unwrittenSince, now) : null;
        if (duty == Turn.Duty.NONE) {
            return;
        }
        List<Event> unstored = turn.unstored(events, now);
        lost += turn.trim();
        pending.censuses.addAll(censuses);
        if (leads) {
            pending.events.addAll(unstored);
            for (AlertChange step : turn.stepsToStore(noted, fleet.alerts(), now)) {
                pending.events.add(Event.of(step));
                pending.alerts.add(step.alert());
            }
        }
        if (!early) {
            observe(fleet, now);
            pending.finished.addAll(
                    leads ? newlyFinished.in(fleet, now.minus(retention.keep()), retention.bytes()) : List.of());
        }
        int dropped = pending.trim();
        if (dropped > 0) {
            lost += dropped;
            pending.observed.clear();
            watching = null;
        }
        if (leads) {
            write(now, history.database.bounded(retention));
        } else {
            standBy(now);
        }
    }

    @Override
    public void close() {
        turn.close();
    }

    /**
     * Extends the observed time, and samples the load once a minute. A long pause, as when a laptop sleeps, leaves a
     * gap.
     */
    private void observe(Fleet fleet, Instant now) {
        Span before = watching;
        boolean continues = before != null
                && !now.isBefore(before.to())
                && !now.isAfter(before.to().plus(PastLoad.REACH));
        if (continues && before != null) {
            pending.observed.remove(before);
        } else {
            pending.sampled = null;
        }
        watching = new Span(continues && before != null ? before.from() : now, now);
        pending.observed.add(watching);
        Instant sampled = pending.sampled;
        if (sampled == null || !now.isBefore(sampled.plus(SAMPLE_EVERY))) {
            Span span = new Span(requireNonNullElse(sampled, now), now);
            Load.of(fleet).forEach(load -> pending.samples.add(new UsageTable.Sample(span, load)));
            pending.allocations.add(new AllocationTable.Sample(span, Use.perHour(fleet)));
            // Firing alerts are stored again with each sample. Their text changes as their figures do, and one that
            // fired while another console held the recording lock may not have been stored at all.
            fleet.alerts().stream()
                    .filter(alert -> alert.state() == AlertState.FIRING
                            && turn.mayStore(alert)
                            && pending.alerts.stream()
                                    .noneMatch(other -> other.id().equals(alert.id())))
                    .toList()
                    .forEach(pending.alerts::add);
            pending.sampled = now;
        }
    }

    /**
     * Counts the fleet once a minute, and sooner when a source changes its state, so that a short outage is a gap too.
     * Until every configured source has answered or failed, the counts are incomplete and the keys may still change.
     */
    private Optional<Census> census(Fleet fleet, Instant now) {
        List<SourceState> states = fleet.sources().stream()
                .filter(source -> !source.followed())
                .map(SourceStatus::state)
                .toList();
        Duration wait = states.equals(countedStates) ? SAMPLE_EVERY : Duration.ZERO;
        if (states.contains(SourceState.LOADING)
                || Duration.between(counted, now).abs().compareTo(wait) < 0) {
            return Optional.empty();
        }
        // After a pause, as when a laptop has slept, the fleet is still the one from before the pause.
        if (now.isAfter(counted.plus(PastLoad.REACH))
                && now.isAfter(fleet.time().plus(PastLoad.REACH))) {
            return Optional.empty();
        }
        counted = now;
        countedStates = states;
        return Optional.of(Census.of(fleet, now).bounded());
    }

    private void standBy(Instant now) {
        try {
            turn.standBy(pending, now);
            failure = null;
        } catch (HistoryException e) {
            failure = e.reason();
        }
    }

    private void write(Instant now, Operations.Retention retention) {
        try {
            history.database.use(sql -> {
                try {
                    prune(sql, now, retention);
                } catch (SQLException unpruned) {
                    // A failure to prune must not also keep new records out.
                    try {
                        store(sql, now);
                    } catch (SQLException unstored) {
                        unpruned.addSuppressed(unstored);
                    }
                    throw unpruned;
                }
                return store(sql, now);
            });
            failure = lost == 0 ? null : Message.of("history.lost", lost);
        } catch (HistoryException e) {
            failure = e.reason();
            history.journal().giveWay(e);
        }
    }

    private boolean store(Sql sql, Instant now) throws SQLException {
        turn.write(sql, pending, now);
        pending.clear();
        unwrittenSince = null;
        return true;
    }

    /** A file never shrinks, so room for a write is made before it. What one round leaves undone goes on in the next. */
    private void prune(Sql sql, Instant now, Operations.Retention retention) throws SQLException {
        long most = retention.bytes() - Math.min(pending.likelyBytes(), retention.bytes() / 2);
        if (Duration.between(pruned, now).abs().compareTo(PRUNE_EVERY) > 0 || history.database.isOver(sql, most, now)) {
            pruned = now;
            int rows = pending.events.size() + pending.finished.size();
            if (!new Upkeep(history.database, turn, sql, now).run(retention.keep(), most, rows)) {
                pruned = Instant.MIN;
            }
        }
    }
}
