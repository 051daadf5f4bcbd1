package dev.pcmconsole.services.alert;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertBook;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.model.alert.AlertCheck;
import dev.pcmconsole.model.alert.AnnouncedAlerts;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.event.PastLoad;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.insight.Pulse;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.PeriodicJob;
import dev.pcmconsole.services.engine.Scheduler;
import dev.pcmconsole.services.engine.Statuses;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.history.Recorder;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the alert rules on an engine's fleets, and records both in the history. The rules and the disk each have a loop of their
 * own, so that neither holds up the merge, the window or the other. Alerts are raised whatever becomes of the history.
 */
public final class Watch implements AutoCloseable {
    private static final Duration PERIOD = Duration.ofSeconds(5);
    private static final Duration LEAST_REST = Duration.ofMillis(200);
    /** How long the first run of the rules waits for the alerts that an earlier run left firing. */
    private static final Duration RESTORE_WAIT = Duration.ofSeconds(3);

    /** The least age at which a source's data counts as old. */
    private static final Duration LEAST_PATIENCE = Duration.ofMinutes(3);

    /** Called on a background thread when the alerts have changed in more than their wording, or the problems have. */
    public interface Listener {
        void changed(List<AlertChange> changes);
    }

    private final Supplier<Fleet> fleets;
    private final Supplier<Config> config;
    private final History history;
    private final Recorder recorder;
    private final Posting posting;
    private final Scheduler scheduler;
    private final Clock clock;
    private final AlertBook book = new AlertBook();
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private final Object restoring = new Object();
    private final StoredHandlings handlings = new StoredHandlings();
    private final Object announcing = new Object();
    private final AtomicBoolean started = new AtomicBoolean();
    private final PeriodicJob rules;
    private final PeriodicJob disk;
    private volatile Verdict result = Verdict.NONE;
    private volatile PastLoad pastLoad = PastLoad.NONE;
    private volatile @Nullable Message unread;
    private volatile @Nullable RecordedAlerts recorded;
    private volatile boolean restored;
    private volatile boolean following;
    private volatile boolean inFirstRound;
    private @Nullable AnnouncedAlerts followed;
    private List<?> announced = List.of();

    public Watch(
            Supplier<Fleet> fleets,
            Supplier<Config> config,
            History history,
            Recorder recorder,
            Webhook webhook,
            Scheduler scheduler,
            Clock clock) {
        this.fleets = fleets;
        this.config = config;
        this.history = history;
        this.recorder = recorder;
        posting = new Posting(webhook, config, handlings, history.lease().isPresent());
        this.scheduler = scheduler;
        this.clock = clock;
        rules = new PeriodicJob(scheduler, clock, PERIOD, LEAST_REST, this::judge, () -> announce(List.of()));
        disk = new PeriodicJob(scheduler, clock, PERIOD, LEAST_REST, this::record, () -> announce(List.of()));
    }

    /** Judges each fleet of the engine. Some rules need the GPUs' past hour, so all is clear only after its first round. */
    public void follow(Engine engine) {
        inFirstRound = true;
        engine.subscribe(fleet -> poke());
        var unused = engine.firstRound().whenComplete((fleet, failure) -> {
            inFirstRound = false;
            poke();
        });
    }

    /** There is a new fleet. The first call starts the watch, and none waits. */
    public void poke() {
        if (started.compareAndSet(false, true)) {
            scheduler.after(RESTORE_WAIT, this::startRules);
            disk.poke();
        } else if (following) {
            rules.poke();
        }
    }

    /** From the next fleet on, these stand in for this console's own alerts about the same sources. */
    public void include(RecordedAlerts alerts) {
        recorded = alerts;
    }

    /** Writes to the history now, and not only at its next turn. */
    public void recordSoon() {
        if (started.get()) {
            disk.poke();
        }
    }

    /** Whether both the rules and the writing have run within that time, and the writing without crashing. */
    public boolean isWorking(Duration within) {
        return rules.ranWithin(within)
                && disk.ranWithin(within)
                && disk.failure().isEmpty();
    }

    /** The engine's newest fleet, with the newest alerts and how far they can be trusted. */
    public Fleet fleet() {
        return withAlerts(fleets.get());
    }

    /** For a command: judges one fleet, and records and posts nothing. It shows what was acknowledged. */
    public Fleet once(Fleet fleet) {
        List<Alert> found = withRecorded(
                AlertBook.once(fleet, config.get().operations().rules()).alerts());
        result = Verdict.on(fleet, found.isEmpty() || !history.exists() ? found : withStoredHandling(found));
        return withAlerts(fleet);
    }

    /** How alive a fleet's data is now. */
    public Pulse pulse(Fleet fleet) {
        return pulse(fleet, clock.instant());
    }

    public Pulse pulse(Fleet fleet, Instant now) {
        Map<String, Duration> patience = new HashMap<>();
        fleet.sources()
                .forEach(source ->
                        patience.put(source.name(), requireNonNullElse(source.overdueAfter(), LEAST_PATIENCE)));
        config.get()
                .connections()
                .forEach(connection -> patience.put(connection.name(), Statuses.overdueAfter(connection)));
        return Pulse.of(
                fleet.sources(),
                now,
                name -> Collections.max(List.of(LEAST_PATIENCE, patience.getOrDefault(name, LEAST_PATIENCE))));
    }

    /** Returns what ends the subscription. */
    public Runnable subscribe(Listener listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    public History history() {
        return history;
    }

    public PastLoad pastLoad() {
        return pastLoad;
    }

    /** A watch that does not run, as for a snapshot, reads it from the file. */
    public RecentPast recentPast() {
        if (!started.get() && history.exists()) {
            try {
                recorder.restore(clock.instant());
            } catch (HistoryException e) {
                unread = e.reason();
            }
        }
        return recorder.recent();
    }

    /** What is wrong with the rules, the history or the webhook, in that order. */
    public List<Message> problems() {
        return Stream.of(
                        rulesFailure(),
                        history.problem(),
                        disk.failure()
                                .map(type -> Message.of("history.failed", type))
                                .or(() -> disk.stalledSince().map(since -> Message.of("history.stalled", since)))
                                .or(recorder::failure)
                                .or(() -> Optional.ofNullable(unread)),
                        posting.failure(),
                        history.skipped())
                .flatMap(Optional::stream)
                .toList();
    }

    public void acknowledge(List<Alert> chosen, String user, String note) throws HistoryException {
        handleEach(chosen, alert -> old -> old.withAcknowledgement(user, clock.instant(), note, alert.severity()));
    }

    public void silence(List<Alert> chosen, String user, Duration length, String note) throws HistoryException {
        Instant until = clock.instant().plus(length);
        handle(chosen, old -> old.withSilence(user, until, note));
    }

    /** Takes back an acknowledgement and a silence. */
    public void reopen(List<Alert> chosen) throws HistoryException {
        handle(chosen, old -> Handling.NONE);
    }

    /** Changes how alerts are handled, for every console that shares the history. It writes to the disk. */
    public void handle(List<Alert> chosen, UnaryOperator<Handling> change) throws HistoryException {
        handleEach(chosen, alert -> change);
    }

    private void handleEach(List<Alert> chosen, Function<Alert, UnaryOperator<Handling>> change)
            throws HistoryException {
        history.changeHandlings(chosen.stream()
                .filter(Alert::active)
                .collect(Collectors.toMap(Alert::id, change, (first, same) -> first)));
        readHandlings(history);
    }

    /** Shows at once what is acknowledged and silenced there. It blocks. */
    public void readHandlings(History from) throws HistoryException {
        handlings.read(from);
        synchronized (book) {
            result = result.with(alertsNow());
        }
        announce(List.of());
    }

    /** One run of the rules. */
    public void judge() {
        List<AlertChange> changes;
        synchronized (book) {
            boolean wholeRound = !inFirstRound;
            Fleet fleet = fleets.get();
            changes = book.advance(fleet, config.get().operations().rules(), clock.instant());
            result = wholeRound ? Verdict.on(fleet, alertsNow()) : Verdict.NONE.with(alertsNow());
            if (recorded != null) {
                followed = requireNonNullElseGet(followed, () -> new AnnouncedAlerts(result.alerts()));
                changes = followed.update(result.alerts(), clock.instant());
            }
            recorder.note(changes);
        }
        if (!changes.isEmpty() && history.lease().isPresent()) {
            recordSoon();
        } else if (!changes.isEmpty() && recorder.hasTurn()) {
            posting.post(changes);
        }
        announce(changes);
    }

    /** One write to the history. It also learns what another console has acknowledged. */
    public void record() {
        try {
            synchronized (restoring) {
                handlings.read(history);
                restoreOnce();
            }
            recorder.takeOver(clock.instant()).ifPresent(this::adopt);
            unread = null;
        } catch (HistoryException e) {
            unread = e.reason();
        } finally {
            startRules();
        }
        recorder.record(fleet(), clock.instant(), config.get().operations().retention());
        posting.post(recorder.takeStoredSteps());
        posting.tellOf(recorder.backlog(), clock.instant());
    }

    @Override
    public void close() {
        rules.stop();
        disk.stop();
        try {
            if (following) {
                record();
            }
        } finally {
            posting.close();
            recorder.close();
            history.close();
        }
    }

    /** An acknowledgement counts only while the history has its alert open, and at no lower severity. */
    private List<Alert> withStoredHandling(List<Alert> found) {
        try {
            return history.handled().applyTo(found, clock.instant());
        } catch (HistoryException e) {
            unread = e.reason();
            return found;
        }
    }

    private List<Alert> alertsNow() {
        List<Alert> own = book.alerts(handlings.get(), clock.instant());
        return recorded == null ? own : handlings.get().applyTo(withRecorded(own), clock.instant());
    }

    private List<Alert> withRecorded(List<Alert> own) {
        RecordedAlerts others = recorded;
        return others == null ? own : others.with(own);
    }

    private void adopt(List<Alert> firing) {
        synchronized (book) {
            book.adopt(firing);
            result = result.with(alertsNow());
        }
    }

    private void restoreOnce() throws HistoryException {
        if (!restored) {
            pastLoad = history.load(clock.instant().minus(FrameRing.SPAN));
            recorder.restore(clock.instant());
            List<Alert> earlier = history.alerts();
            synchronized (book) {
                book.restore(earlier);
            }
            restored = true;
        }
    }

    private void startRules() {
        if (started.get() && !following) {
            following = true;
            rules.poke();
        }
    }

    /** A fleet of the engine, with the newest alerts. */
    public Fleet withAlerts(Fleet fleet) {
        Verdict last = result;
        return fleet.withAlerts(
                last.alerts(), rulesFailure().map(AlertCheck::failed).orElseGet(() -> last.check(fleet, this::pulse)));
    }

    private Optional<Message> rulesFailure() {
        return rules.stalledSince()
                .map(since -> Message.of("alerts.stalled", since))
                .or(() -> Optional.ofNullable(recorded)
                        .map(others -> others.check().failure()))
                .or(() -> rules.failure().map(type -> Message.of("alerts.failing", type)));
    }

    /** A change in an alert's wording alone is not announced: the views get it with the next fleet. */
    private void announce(List<AlertChange> changes) {
        synchronized (announcing) {
            Fleet fleet = fleet();
            List<?> next = List.of(
                    problems(),
                    fleet.alertCheck(),
                    fleet.alerts().stream()
                            .filter(Alert::active)
                            .map(alert -> List.of(
                                    alert.id(), alert.state(), alert.severity(), alert.blind(), alert.handling()))
                            .toList());
            if (!changes.isEmpty() || !next.equals(announced)) {
                announced = next;
                listeners.forEach(listener -> listener.changed(changes));
            }
        }
    }
}
