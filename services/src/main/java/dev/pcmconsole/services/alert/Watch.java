package dev.pcmconsole.services.alert;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertBook;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.event.PastLoad;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.engine.Scheduler;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.history.Recorder;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows an engine's fleets with the alert rules and the history. The rules and the disk each have a loop of their
 * own, so that neither holds up the merge, the window or the other.
 */
public final class Watch implements AutoCloseable {
    private static final Duration PERIOD = Duration.ofSeconds(5);

    /** Called on a background thread when the alerts have changed in more than their wording. */
    public interface Listener {
        void changed(List<AlertChange> changes);
    }

    private final Supplier<Fleet> fleets;
    private final Supplier<Config> config;
    private final History history;
    private final Recorder recorder;
    private final Webhook webhook;
    private final Clock clock;
    private final AlertBook book = new AlertBook();
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private final Object handling = new Object();
    private final Loop rules;
    private final Loop disk;
    private volatile List<Alert> alerts = List.of();
    private volatile Map<String, Handling> handlings = Map.of();
    private volatile PastLoad pastLoad = PastLoad.NONE;
    private volatile @Nullable Message unread;
    private volatile boolean following;
    private List<?> shape = List.of();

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
        this.webhook = webhook;
        this.clock = clock;
        rules = new Loop(scheduler, clock, PERIOD, this::judge);
        disk = new Loop(scheduler, clock, PERIOD, this::record);
    }

    /** There is a new fleet. The first call starts the watch, and none waits. */
    public void poke() {
        rules.poke();
    }

    /** The engine's newest fleet, with the newest alerts. */
    public Fleet fleet() {
        return fleets.get().withAlerts(alerts);
    }

    /** For a command: judges one fleet, and records and tells nothing. */
    public Fleet once(Fleet fleet) {
        Fleet judged = AlertBook.once(fleet, config.get().operations().rules());
        alerts = judged.alerts();
        return judged;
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

    /** What is wrong with the history or the webhook. */
    public List<Message> problems() {
        return Stream.of(history.problem(), recorder.failure().or(() -> Optional.ofNullable(unread)), webhook.failure())
                .flatMap(Optional::stream)
                .toList();
    }

    /** Acknowledges or silences alerts, for every console on this machine. It writes to the disk. */
    public void handle(List<Alert> chosen, UnaryOperator<Handling> change) throws HistoryException {
        synchronized (handling) {
            history.handle(chosen.stream()
                    .filter(Alert::active)
                    .collect(Collectors.toMap(
                            Alert::id, alert -> change.apply(alert.handling()), (first, same) -> first)));
            handlings = history.handlings();
        }
        publish(List.of());
    }

    /** One run of the rules. */
    public void judge() {
        Fleet fleet = fleets.get();
        Config now = config.get();
        List<AlertChange> changes;
        synchronized (book) {
            if (!following) {
                restore();
            }
            changes = book.advance(fleet, now.operations().rules(), clock.instant());
            recorder.note(changes);
            publish(changes);
        }
        if (now.operations().notifies() && !now.demo() && !changes.isEmpty() && recorder.hasTurn()) {
            // The end of an alert is always told, or a receiver that heard of its start would keep it open.
            changes.stream()
                    .filter(change -> !change.alert().active()
                            || !handlings
                                    .getOrDefault(change.alert().id(), Handling.NONE)
                                    .applying(change.time(), change.time())
                                    .silenced())
                    .forEach(webhook::post);
        }
        if (!following) {
            following = true;
            disk.poke();
        }
    }

    /** One write to the history. It also learns what another console has acknowledged. */
    public void record() {
        recorder.record(fleet(), clock.instant(), config.get().operations().retention());
        try {
            synchronized (handling) {
                handlings = history.handlings();
            }
            unread = null;
        } catch (HistoryException e) {
            unread = e.reason();
        }
    }

    @Override
    public void close() {
        rules.stop();
        disk.stop();
        webhook.close();
        if (following) {
            record();
        }
        recorder.close();
        history.close();
    }

    private void restore() {
        try {
            book.restore(history.alerts());
            handlings = history.handlings();
            pastLoad = history.load(clock.instant().minus(FrameRing.SPAN));
        } catch (HistoryException e) {
            unread = e.reason();
        }
    }

    /** New wording alone rides with the next fleet, so that the views do not compute everything twice. */
    private void publish(List<AlertChange> changes) {
        synchronized (book) {
            alerts = book.alerts(handlings, clock.instant());
            List<?> next = List.of(
                    problems(),
                    alerts.stream()
                            .filter(Alert::active)
                            .map(alert -> List.of(
                                    alert.id(), alert.state(), alert.severity(), alert.blind(), alert.handling()))
                            .toList());
            if (!next.equals(shape)) {
                shape = next;
                listeners.forEach(listener -> listener.changed(changes));
            }
        }
    }
}
