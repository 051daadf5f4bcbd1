package dev.pcmconsole.app.shell.replay;

import dev.pcmconsole.app.kit.ui.Background;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.JournalExtent;
import dev.pcmconsole.services.backend.Replay;
import dev.pcmconsole.services.history.HistoryException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Which moment the window shows, and the ways to another. One moment is read at a time, and the newest wish wins. */
public final class ReplayModel {
    private static final int EXTENT_SECONDS = 30;
    /** A journal that has just begun is looked at more often, so that the bar comes to life. */
    private static final int FIRST_EXTENT_SECONDS = 3;

    private static final Duration FRAME = Duration.ofMillis(250);

    /** What a wish reads. Nothing leaves the window where it is. */
    private interface Reading {
        Optional<Replay.Recalled> read() throws HistoryException;
    }

    private record NextChange(Instant after, Replay.Recalled moment) {}

    private record Wish(Reading reading, Runnable then, Message whenNone) {}

    final ObjectProperty<JournalExtent> extent = new SimpleObjectProperty<>(JournalExtent.NONE);
    final ObjectProperty<Optional<Replay.Recalled>> shown;
    final BooleanProperty playing = new SimpleBooleanProperty();
    final BooleanProperty loading = new SimpleBooleanProperty();
    /** Recorded seconds for each second of play. */
    final ObjectProperty<Integer> speed = new SimpleObjectProperty<>(60);

    private final Replay replay;
    private final Background background;
    private final Consumer<Message> warn;
    private final PauseTransition pause = new PauseTransition(javafx.util.Duration.millis((double) FRAME.toMillis()));
    private @Nullable Wish waiting;
    private volatile @Nullable NextChange next;
    private long returns;
    private long seconds;
    private boolean readingExtent;

    public ReplayModel(Replay replay, Background background, Consumer<Message> warn) {
        this.replay = replay;
        this.background = background;
        this.warn = warn;
        shown = new SimpleObjectProperty<>(replay.shown());
        readExtent();
    }

    /** To be called once a second. */
    public void tick() {
        if (++seconds % (extent.get().recorded().isEmpty() ? FIRST_EXTENT_SECONDS : EXTENT_SECONDS) == 0) {
            readExtent();
        }
    }

    public boolean inPast() {
        return shown.get().isPresent();
    }

    /** Stops, and drops whatever is still being read. The moment stays as it is. */
    public void abandon() {
        returns++;
        waiting = null;
        next = null;
        stop();
    }

    public void returnToPresent() {
        abandon();
        if (inPast()) {
            set(null);
        }
    }

    /** Goes to the moment of an event, and then runs {@code then}. */
    public void show(Event event, Runnable then) {
        stop();
        want(new Wish(() -> Optional.of(replay.read(event)), then, Message.of("replay.empty")));
    }

    /** Several steps in quick succession each count from where the one before has led. */
    public void step(boolean forward) {
        stop();
        want(new Wish(
                () -> {
                    Instant from = replay.clock().instant();
                    NextChange ready = next;
                    return forward && ready != null && ready.after.equals(from)
                            ? Optional.of(ready.moment)
                            : nearestChange(from, forward);
                },
                forward ? this::readAhead : () -> {},
                forward ? Message.of("replay.noLaterChange") : Message.of("replay.noEarlierChange")));
    }

    public void togglePlaying() {
        if (playing.get()) {
            stop();
        } else if (inPast()) {
            playing.set(true);
            playFrame(FRAME);
        } else {
            warn.accept(Message.of("replay.chooseFirst"));
        }
    }

    void stop() {
        playing.set(false);
        pause.stop();
    }

    /** Exactly that time. If it was not recorded, the window says which were. */
    void showExactly(Instant time) {
        stop();
        want(new Wish(() -> Optional.of(replay.read(time)), () -> {}, Message.of("replay.empty")));
    }

    /** For the pointer and the arrow keys. Over a gap, it takes the nearest recorded time. */
    void showNear(Instant time) {
        stop();
        want(new Wish(() -> firstReadable(known -> known.nearest(time)), () -> {}, Message.of("replay.empty")));
    }

    /** The same, but never back to where it came from, so that the keys can cross a gap. */
    void move(Duration by) {
        stop();
        Instant time = replay.clock().instant().plus(by);
        want(new Wish(
                () -> firstReadable(known -> by.isNegative() ? known.atOrBefore(time) : known.atOrAfter(time)),
                () -> {},
                Message.of("replay.end")));
    }

    Instant now() {
        return replay.present().clock().instant();
    }

    private Optional<Replay.Recalled> nearestChange(Instant from, boolean forward) throws HistoryException {
        Optional<Instant> change = replay.change(from, forward);
        return change.isEmpty() ? Optional.empty() : Optional.of(replay.read(change.get()));
    }

    /** One step is mostly followed by another, which is read while the operator looks at this one. */
    private void readAhead() {
        Instant from = replay.clock().instant();
        long began = returns;
        PauseTransition afterDrawing = new PauseTransition(javafx.util.Duration.millis(150));
        afterDrawing.setOnFinished(event -> {
            if (began == returns && !loading.get() && from.equals(replay.clock().instant())) {
                background.ask(
                        () -> nearestChange(from, true),
                        found -> next = found.filter(any -> began == returns)
                                .map(moment -> new NextChange(from, moment))
                                .orElse(null),
                        reason -> next = null);
            }
        });
        afterDrawing.play();
    }

    /** A slow frame makes the next one longer, so that the speed holds. */
    private void playFrame(Duration length) {
        Instant began = now();
        Instant time = replay.clock().instant().plus(length.multipliedBy(speed.get()));
        want(new Wish(
                () -> firstReadable(known -> known.atOrAfter(time)),
                () -> {
                    if (playing.get()) {
                        pause.setOnFinished(
                                event -> playFrame(Collections.max(List.of(FRAME, Duration.between(began, now())))));
                        pause.playFromStart();
                    }
                },
                Message.of("replay.end")));
    }

    /** Damage shows only when it is read. The journal then has a gap there, and the choice is made again. */
    private Optional<Replay.Recalled> firstReadable(Function<JournalExtent, Optional<Instant>> choice)
            throws HistoryException {
        Instant failed = null;
        while (true) {
            Instant time = choice.apply(replay.recorded()).orElse(null);
            try {
                return time == null ? Optional.empty() : Optional.of(replay.read(time));
            } catch (HistoryException e) {
                if (!e.isUnrecorded() || Objects.equals(time, failed)) {
                    throw e;
                }
                failed = time;
            }
        }
    }

    private void want(Wish wish) {
        if (loading.get()) {
            waiting = wish;
            return;
        }
        loading.set(true);
        long began = returns;
        background.ask(
                wish.reading::read,
                moment -> arrived(
                        began,
                        () -> moment.ifPresentOrElse(
                                found -> {
                                    set(found);
                                    wish.then.run();
                                },
                                () -> fail(wish.whenNone))),
                reason -> arrived(began, () -> fail(reason)));
    }

    private void arrived(long began, Runnable handOver) {
        loading.set(false);
        Wish later = waiting;
        waiting = null;
        if (began == returns) {
            handOver.run();
        }
        if (later != null) {
            want(later);
        }
    }

    private void fail(Message reason) {
        stop();
        warn.accept(reason);
        readExtent();
    }

    private void set(Replay.@Nullable Recalled moment) {
        boolean entering = !inPast();
        replay.show(moment);
        shown.set(replay.shown());
        if (entering) {
            readExtent();
        }
    }

    private void readExtent() {
        if (!readingExtent) {
            readingExtent = true;
            Consumer<JournalExtent> take = found -> {
                readingExtent = false;
                extent.set(found);
            };
            background.ask(
                    () -> replay.present().past().extent(),
                    take,
                    reason -> take.accept(extent.get().withNotes(List.of(Message.of("replay.byUnknown"), reason))));
        }
    }
}
