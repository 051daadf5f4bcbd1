package dev.pcmconsole.app.kit.action;

import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.backend.Offer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A write with its fixed targets, ready to be confirmed.
 *
 * @param phrase what must be typed to confirm it, if anything beyond the rule for many targets
 * @param notes what the operator should read first, such as the objects that will go
 * @param destructive it ends or removes something
 */
public record WritePlan(
        Action action, List<Offer> offers, @Nullable String phrase, List<Shown> notes, boolean destructive) {
    private static final int UNTYPED = 10;

    public static WritePlan of(Action action, Offer... offers) {
        return of(action, List.of(offers));
    }

    public static WritePlan of(Action action, List<? extends Offer> offers) {
        return new WritePlan(action, List.copyOf(offers), null, List.of(), false);
    }

    public WritePlan confirmedBy(String typed) {
        return new WritePlan(action, offers, typed, notes, destructive);
    }

    public WritePlan withNotes(List<Shown> lines) {
        return new WritePlan(action, offers, phrase, List.copyOf(lines), destructive);
    }

    public WritePlan asDestructive() {
        return new WritePlan(action, offers, phrase, notes, true);
    }

    /** How many things it will change. A row of an array counts as its tasks. */
    long ready() {
        return offers.stream()
                .filter(Offer.Ready.class::isInstance)
                .mapToLong(Offer::count)
                .sum();
    }

    /** How many things were chosen, with those that are left out. */
    long chosen() {
        return offers.stream().mapToLong(Offer::count).sum();
    }

    /** Whether {@link #ready} is only a lower bound, because the scheduler cut an array's list of tasks short. */
    boolean mayBeMore() {
        return offers.stream()
                .anyMatch(offer -> offer instanceof Offer.Ready ready
                        && ready.target().row() instanceof Task task
                        && task.countAtLeast());
    }

    /** What must be typed to confirm. For many targets it is their number, so that the operator cannot overlook it. */
    Optional<String> phraseToType() {
        return Optional.ofNullable(phrase)
                .or(() -> ready() > UNTYPED || mayBeMore() ? Optional.of(String.valueOf(ready())) : Optional.empty());
    }
}
