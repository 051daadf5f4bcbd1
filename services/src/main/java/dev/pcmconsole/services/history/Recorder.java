package dev.pcmconsole.services.history;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.event.Changes;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.Load;
import dev.pcmconsole.model.event.PastLoad;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.insight.Coverage;
import dev.pcmconsole.services.config.Operations;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Writes a run of fleets, and the steps of their alerts, into the history. */
public final class Recorder implements AutoCloseable {
    private static final Duration SAMPLE_EVERY = Duration.ofMinutes(1);
    private static final Duration PRUNE_EVERY = Duration.ofMinutes(10);
    private static final long MEMORY_BYTES = 16L << 20;
    private static final int MOST_WAITING = 10_000;

    private final History history;
    private final Turn turn;
    private final Changes changes = new Changes();
    private final Batch batch = new Batch();
    private final BlockingQueue<AlertChange> steps = new LinkedBlockingQueue<>(MOST_WAITING);
    private Instant diffed = Instant.MIN;
    private Instant pruned = Instant.MIN;
    private @Nullable Instant sampled;
    private @Nullable Span watching;
    private long lost;
    private volatile @Nullable Message failure;

    /** {@code file} is that of the history, if it has one. */
    public Recorder(History history, @Nullable Path file) {
        this.history = history;
        turn = new Turn(file);
    }

    /** False while another console records this history. */
    public boolean hasTurn() {
        return turn.isOurs();
    }

    /** Never waits: the steps are written with the next fleet. */
    public void note(List<AlertChange> more) {
        more.forEach(steps::offer);
    }

    /** Why the last write failed. What it held is tried again with the next. */
    public Optional<Message> failure() {
        return Optional.ofNullable(failure);
    }

    /** A console that waits for its turn compares fleets too, so that it can take over without a gap. */
    public synchronized void record(Fleet fleet, Instant now, Operations.Retention retention) {
        boolean early = new Coverage(fleet.sources()).awaitsCoordinator();
        List<Event> events = early || fleet.time().equals(diffed) ? List.of() : changes.in(fleet);
        diffed = early ? Instant.MIN : fleet.time();
        List<AlertChange> noted = new ArrayList<>();
        steps.drainTo(noted);
        if (!hasTurn() && !history.database.inMemory()) {
            return;
        }
        batch.events.addAll(events);
        noted.forEach(step -> {
            batch.events.add(Event.of(step));
            batch.alerts.add(step.alert());
        });
        if (!early) {
            observe(fleet, now);
        }
        int dropped = batch.trim();
        if (dropped > 0) {
            lost += dropped;
            batch.observed.clear();
            watching = null;
        }
        write(
                now,
                history.database.inMemory()
                        ? new Operations.Retention(retention.keep(), Math.min(MEMORY_BYTES, retention.bytes()))
                        : retention);
    }

    @Override
    public void close() {
        turn.close();
    }

    /** A long pause, as when a laptop sleeps, is a time that nobody observed. */
    private void observe(Fleet fleet, Instant now) {
        Span before = watching;
        boolean continues = before != null
                && !now.isBefore(before.to())
                && !now.isAfter(before.to().plus(PastLoad.REACH));
        if (continues && before != null) {
            batch.observed.remove(before);
        } else {
            sampled = null;
        }
        watching = new Span(continues && before != null ? before.from() : now, now);
        batch.observed.add(watching);
        if (sampled == null || !now.isBefore(sampled.plus(SAMPLE_EVERY))) {
            Span span = new Span(requireNonNullElse(sampled, now), now);
            Load.of(fleet).forEach(load -> batch.samples.add(new Batch.Sample(span, load)));
            // Their words move on, and one may have fired while another console had the turn.
            fleet.alerts().stream()
                    .filter(alert -> alert.state() == AlertState.FIRING
                            && batch.alerts.stream()
                                    .noneMatch(other -> other.id().equals(alert.id())))
                    .toList()
                    .forEach(batch.alerts::add);
            sampled = now;
        }
    }

    private void write(Instant now, Operations.Retention retention) {
        try {
            history.database.use(sql -> {
                batch.write(sql);
                if (Duration.between(pruned, now).abs().compareTo(PRUNE_EVERY) > 0
                        || Tables.bytesInUse(sql) > retention.bytes()) {
                    pruned = now;
                    Tables.prune(sql, now, retention);
                }
                return true;
            });
            failure = lost == 0 ? null : Message.of("history.lost", lost);
        } catch (HistoryException e) {
            failure = e.reason();
        }
    }
}
