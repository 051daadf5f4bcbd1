package dev.pcmconsole.app.kit.action;

import dev.pcmconsole.app.kit.ui.Offered;
import dev.pcmconsole.app.kit.ui.RowKey;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A button for the chosen rows, in the detail pane and in the table's menu.
 *
 * @param many it can take several rows at once
 * @param relevant otherwise it is hidden, as Release is for a task that is not held
 * @param refusal why it is disabled for a row; asked off the FX thread
 * @param key the single key that starts it
 */
public record RowAction<R extends Row>(
        String label,
        boolean many,
        boolean destructive,
        Predicate<R> relevant,
        Function<R, Optional<Message>> refusal,
        Consumer<List<R>> start,
        @Nullable Key<R> key) {
    /** A key, and what it starts. That must never be a change that no dialog asked about. */
    public record Key<R>(String keys, Consumer<List<R>> start) {}

    /** Enough to find one row that can take it, without asking about every row of a huge selection. */
    private static final int ASKED = 2000;

    public RowAction(
            String label,
            boolean many,
            boolean destructive,
            Predicate<R> relevant,
            Function<R, Optional<Message>> refusal,
            Consumer<List<R>> start) {
        this(label, many, destructive, relevant, refusal, start, null);
    }

    /** A write that needs no more than a confirmation, for one row or many. */
    public static <R extends Row> RowAction<R> confirmed(String label, Action action, ViewContext context) {
        return writing(label, action, context, false, UnaryOperator.identity());
    }

    /** The same for a write that ends or removes something. */
    public static <R extends Row> RowAction<R> destructive(String label, Action action, ViewContext context) {
        return destructive(label, action, context, UnaryOperator.identity());
    }

    /** The same, where {@code targets} turns the chosen rows into those to write to. It runs off the FX thread. */
    public static <R extends Row> RowAction<R> destructive(
            String label, Action action, ViewContext context, UnaryOperator<List<R>> targets) {
        return writing(label, action, context, true, targets);
    }

    /** A write to one row that asks for more first. The offer is fixed at the click. */
    public static <R extends Row> RowAction<R> single(
            String label, Class<? extends Action> type, ViewContext context, BiConsumer<R, Offer> start) {
        Actions actions = context.backend().actions();
        return new RowAction<>(
                label,
                false,
                false,
                row -> true,
                row -> actions.offer(type, row).refusal(),
                rows -> start.accept(rows.get(0), actions.offer(type, rows.get(0))));
    }

    /**
     * The actions that apply to these rows. Each keeps the rows, so a click acts on exactly those that its label
     * counted.
     */
    public static <R extends Row> List<Offered> offered(List<RowAction<R>> actions, List<R> rows, Texts texts) {
        List<Offered> choices = new ArrayList<>();
        for (RowAction<R> action : actions) {
            List<R> fitting = rows.stream().filter(action.relevant()).toList();
            if (fitting.isEmpty() || (rows.size() > 1 && !action.many())) {
                continue;
            }
            boolean possible = fitting.size() > ASKED
                    || fitting.stream()
                            .anyMatch(row -> action.refusal().apply(row).isEmpty());
            String refusal = possible
                    ? null
                    : action.refusal().apply(fitting.get(0)).map(texts::get).orElse(null);
            String label = rows.size() > 1
                    ? texts.get(
                                    "confirm.goMany",
                                    fitting.stream().mapToLong(Target::countOf).sum(),
                                    action.label().replace("…", ""))
                            + "…"
                    : action.label();
            Key<R> key = action.key();
            choices.add(new Offered(
                    label,
                    action.destructive(),
                    refusal,
                    () -> action.start().accept(fitting),
                    key == null
                            ? null
                            : RowKey.of(
                                    action.label(),
                                    key.keys(),
                                    () -> key.start().accept(fitting))));
        }
        return choices;
    }

    /** Gives it a key, written as in {@code Shift+X}. */
    public RowAction<R> onKey(String keys) {
        return onKey(keys, start);
    }

    /** The same for an action whose button acts at once, and whose key must therefore ask first. */
    public RowAction<R> onKey(String keys, Consumer<List<R>> ask) {
        return new RowAction<>(label, many, destructive, relevant, refusal, start, new Key<>(keys, ask));
    }

    public RowAction<R> when(Predicate<R> condition) {
        return new RowAction<>(label, many, destructive, relevant.and(condition), refusal, start, key);
    }

    public RowAction<R> forOneRow() {
        return new RowAction<>(label, false, destructive, relevant, refusal, start, key);
    }

    public RowAction<R> asDestructive() {
        return new RowAction<>(label, many, true, relevant, refusal, start, key);
    }

    private static <R extends Row> RowAction<R> writing(
            String label, Action action, ViewContext context, boolean destructive, UnaryOperator<List<R>> targets) {
        Actions actions = context.backend().actions();
        return new RowAction<>(
                label,
                true,
                destructive,
                row -> true,
                row -> actions.offer(action.getClass(), row).refusal(),
                rows -> new ActionSheets(context).confirm(() -> {
                    WritePlan order = WritePlan.of(
                            action,
                            targets.apply(rows).stream()
                                    .map(row -> actions.offer(action.getClass(), row))
                                    .toList());
                    return destructive ? order.asDestructive() : order;
                }));
    }
}
