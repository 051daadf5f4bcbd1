package dev.pcmconsole.app.kit.action;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.ui.Background;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Progress;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Attempt;
import dev.pcmconsole.services.backend.Offer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The state of one order: its targets by participant, and how each stands. It sends one at a time. */
final class Batch {
    enum Stage {
        CONFIRM,
        RUNNING,
        ENDED
    }

    /** A line of the list: the heading of a participant, or a target. Only the FX thread changes it. */
    static final class Entry {
        final String label;
        final @Nullable Offer offer;

        @Nullable
        Attempt attempt;

        boolean busy;

        /** How a long write stands while it is under way. */
        @Nullable
        Result soFar;

        private Entry(String label, @Nullable Offer offer) {
            this.label = label;
            this.offer = offer;
        }

        @Nullable
        Result result() {
            return soFar != null ? soFar : attempt == null ? null : attempt.result();
        }

        @Nullable
        Outcome outcome() {
            return attempt == null ? null : attempt.result().outcome();
        }
    }

    final WritePlan order;
    final List<Entry> entries = new ArrayList<>();
    private final List<Entry> targets;
    private final Actions actions;
    private final Background background;
    private final Deque<Entry> waiting = new ArrayDeque<>();
    private Runnable changed = () -> {};
    private Consumer<Attempt> settledLater = attempt -> {};
    private Stage stage = Stage.CONFIRM;
    private int planned;
    private volatile boolean stopAsked;

    /** Sorts the targets, so it belongs off the FX thread. */
    Batch(WritePlan order, Actions actions, Background background) {
        this.order = order;
        this.actions = actions;
        this.background = background;
        Map<Optional<ParticipantRef>, List<Offer>> groups = order.offers().stream()
                .sorted(Offer.waitingFirst())
                .collect(Collectors.groupingBy(
                        offer -> Optional.ofNullable(offer.participant()), LinkedHashMap::new, Collectors.toList()));
        groups.forEach((place, offers) -> {
            String via = offers.stream()
                    .flatMap(offer -> offer instanceof Offer.Ready ready
                            ? Stream.of(ready.target().origin().source())
                            : Stream.empty())
                    .distinct()
                    .collect(Collectors.joining(", "));
            entries.add(new Entry(
                    Stream.of(place.map(ParticipantRef::name).orElse(""), via)
                            .filter(name -> !name.isEmpty())
                            .distinct()
                            .collect(Collectors.joining(" · ")),
                    null));
            offers.forEach(offer -> entries.add(new Entry(offer.label(), offer)));
        });
        entries.removeIf(entry -> entry.offer == null && entry.label.isEmpty());
        targets = entries.stream()
                .filter(entry -> entry.offer instanceof Offer.Ready)
                .toList();
    }

    void onChange(Runnable listener) {
        changed = listener;
    }

    /** For an outcome that the back end found out by itself, after the batch had ended. */
    void onSettledLater(Consumer<Attempt> listener) {
        settledLater = listener;
    }

    Stage stage() {
        return stage;
    }

    int size() {
        return targets.size();
    }

    /** How many things ended that way. A row of an array counts as its tasks. */
    long count(Outcome outcome) {
        return targets.stream()
                .filter(entry -> entry.outcome() == outcome)
                .mapToLong(entry -> requireNonNull(entry.offer).count())
                .sum();
    }

    /** How the write stands that is under way, if it is one that reports. */
    Optional<Result> soFar() {
        return targets.stream().flatMap(entry -> Stream.ofNullable(entry.soFar)).findFirst();
    }

    double progress() {
        List<Result.Part> parts = soFar().map(Result::parts).orElse(List.of());
        if (!parts.isEmpty()) {
            return (double) parts.stream().filter(Result.Part::done).count() / parts.size();
        }
        return planned == 0 ? 0 : 1 - (waiting.size() + 1.0) / planned;
    }

    Optional<Link> link() {
        return targets.stream()
                .flatMap(entry -> Stream.ofNullable(entry.attempt))
                .flatMap(attempt -> Stream.ofNullable(attempt.result().link()))
                .findFirst();
    }

    /** Whether some target certainly did not get the write. */
    boolean canRetry() {
        return targets.stream().anyMatch(Batch::untouched);
    }

    /** Sends to every target that has not had the write: at first all, and later never one that is done or unknown. */
    void send() {
        begin(Batch::untouched, this::sendOne);
    }

    void checkAgain() {
        begin(entry -> entry.outcome() == Outcome.UNKNOWN, entry -> () -> actions.check(requireNonNull(entry.attempt)));
    }

    /** The request that is on its way cannot be called back, and is still reported. A long write sends no more. */
    void stop() {
        stopAsked = true;
        waiting.clear();
    }

    private static boolean untouched(Entry entry) {
        return entry.attempt == null || entry.attempt.missed();
    }

    private Supplier<Attempt> sendOne(Entry entry) {
        Attempt earlier = entry.attempt;
        Progress progress = new Progress(
                soFar -> background.onFx(() -> {
                    entry.soFar = soFar;
                    changed.run();
                }),
                () -> stopAsked);
        return () -> earlier == null
                ? actions.send(order.action(), (Offer.Ready) requireNonNull(entry.offer), progress)
                : actions.resend(earlier, progress);
    }

    private void begin(Predicate<Entry> which, Function<Entry, Supplier<Attempt>> work) {
        if (stage != Stage.RUNNING) {
            targets.stream().filter(which).forEach(waiting::add);
            planned = waiting.size();
            stopAsked = false;
            next(work);
        }
    }

    private void next(Function<Entry, Supplier<Attempt>> work) {
        Entry entry = waiting.poll();
        stage = entry == null ? Stage.ENDED : Stage.RUNNING;
        if (entry != null) {
            entry.busy = true;
            background.call(work.apply(entry), attempt -> received(entry, attempt, work));
        }
        changed.run();
    }

    private void received(Entry entry, Attempt attempt, Function<Entry, Supplier<Attempt>> work) {
        boolean justSent = entry.attempt == null || !entry.attempt.id().equals(attempt.id());
        entry.attempt = attempt;
        entry.soFar = null;
        if (justSent && attempt.unanswered()) {
            changed.run();
            actions.whenSettled(attempt, found -> background.onFx(() -> settled(entry, found)));
            background.call(() -> actions.check(attempt), checked -> received(entry, checked, work));
            return;
        }
        entry.busy = false;
        next(work);
    }

    private void settled(Entry entry, Attempt found) {
        Attempt shown = entry.attempt;
        // A check that is under way brings the same outcome.
        if (!entry.busy && shown != null && shown.id().equals(found.id()) && entry.outcome() == Outcome.UNKNOWN) {
            entry.attempt = found;
            changed.run();
            settledLater.accept(found);
        }
    }
}
