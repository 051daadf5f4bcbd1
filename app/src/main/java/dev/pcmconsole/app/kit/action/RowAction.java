package dev.pcmconsole.app.kit.action;

import dev.pcmconsole.app.kit.ui.Background;
import dev.pcmconsole.app.kit.ui.Offered;
import dev.pcmconsole.app.kit.ui.RowKey;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A button for the chosen rows, in the detail pane and in the table's menu.
 *
 * @param many it can take several rows at once
 * @param relevant the rows that it can reach. With none it is hidden, and the other chosen rows are listed as left out
 * @param alreadySo the rows that are as it would leave them, such as a finished task under Cancel. They are not listed
 * @param refusal why it is disabled for a row; asked off the FX thread
 * @param key the single key that starts it
 */
public record RowAction<R extends Row>(
        String label,
        boolean many,
        boolean destructive,
        Predicate<R> relevant,
        Predicate<R> alreadySo,
        Function<R, Optional<Message>> refusal,
        Consumer<Chosen<R>> start,
        @Nullable Key<R> key) {
    /** A key, and what it starts. That must never be a change that no dialog asked about. */
    public record Key<R>(String keys, Consumer<Chosen<R>> start) {}

    /** The chosen rows that an action can reach, and a refusal for each that it cannot. */
    public record Chosen<R>(List<R> rows, Supplier<Stream<Offer>> leftOut) {
        /** The offers for its rows and then those refusals, so that a confirmation lists both. Call it off the FX thread. */
        public List<Offer> withLeftOut(Stream<Offer> offers) {
            return Stream.concat(offers, leftOut.get()).toList();
        }
    }

    /** Enough to find one row that can take it, without asking about every row of a huge selection. */
    private static final int ASKED = 2000;

    /** For one row, or for what is no write to a server. A write to several rows is a {@link #batch}. */
    public RowAction(
            String label,
            boolean many,
            boolean destructive,
            Predicate<R> relevant,
            Function<R, Optional<Message>> refusal,
            Consumer<List<R>> start) {
        this(label, many, destructive, relevant, row -> false, refusal, chosen -> start.accept(chosen.rows()), null);
    }

    /** A write to any number of rows, whose confirmation must also list those that are left out. */
    public static <R extends Row> RowAction<R> batch(
            String label, Function<R, Optional<Message>> refusal, Consumer<Chosen<R>> start) {
        return new RowAction<>(label, true, false, row -> true, row -> false, refusal, start, null);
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

    /** A write to any number of rows that asks for more first. The offers, with those left out, are fixed at the click. */
    public static <R extends Row> RowAction<R> asking(
            String label, Class<? extends Action> type, ViewContext context, BiConsumer<List<R>, List<Offer>> ask) {
        Actions actions = context.backend().actions();
        return batch(
                label,
                row -> actions.offer(type, row).refusal(),
                chosen -> new ActionSheets(context)
                        .fetch(
                                label.replace("…", ""),
                                () -> chosen.withLeftOut(chosen.rows().stream().map(row -> actions.offer(type, row))),
                                offers -> ask.accept(chosen.rows(), offers)));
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
            List<R> fitting = rows.stream()
                    .filter(action.relevant().and(action.alreadySo().negate()))
                    .toList();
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
            Chosen<R> chosen = new Chosen<>(fitting, () -> action.leftOut(rows, fitting));
            choices.add(new Offered(
                    label,
                    action.destructive(),
                    refusal,
                    () -> action.start().accept(chosen),
                    key == null
                            ? null
                            : RowKey.of(
                                    action.label(),
                                    key.keys(),
                                    () -> key.start().accept(chosen))));
        }
        return choices;
    }

    /** Gives it a key, written as in {@code Shift+X}. */
    public RowAction<R> onKey(String keys) {
        return onKey(keys, start);
    }

    /** The same for an action whose button acts at once, and whose key must therefore ask first. */
    public RowAction<R> onKey(String keys, Consumer<Chosen<R>> ask) {
        return new RowAction<>(label, many, destructive, relevant, alreadySo, refusal, start, new Key<>(keys, ask));
    }

    /** Refuses it while the window shows a past moment. */
    public RowAction<R> onlyInPresent(Backend backend) {
        Function<R, Optional<Message>> barred =
                row -> PageAction.pastRefusal(backend).or(() -> refusal.apply(row));
        return new RowAction<>(label, many, destructive, relevant, alreadySo, barred, start, key);
    }

    public RowAction<R> when(Predicate<R> condition) {
        return new RowAction<>(label, many, destructive, relevant.and(condition), alreadySo, refusal, start, key);
    }

    public RowAction<R> unlessAlready(Predicate<R> state) {
        return new RowAction<>(label, many, destructive, relevant, alreadySo.or(state), refusal, start, key);
    }

    public RowAction<R> forOneRow() {
        return new RowAction<>(label, false, destructive, relevant, alreadySo, refusal, start, key);
    }

    public RowAction<R> asDestructive() {
        return new RowAction<>(label, many, true, relevant, alreadySo, refusal, start, key);
    }

    /**
     * The same action under another label, for rows that lead to its own, as a card leads to its task. Several may lead to
     * one, which is written to once. {@code find} runs off the FX thread.
     */
    public <S extends Row> RowAction<S> via(String otherLabel, Function<S, Optional<R>> find, Background background) {
        Consumer<Chosen<S>> begin = chosen -> background.call(
                () -> chosen.rows().stream()
                        .flatMap(row -> find.apply(row).stream())
                        .collect(Collectors.toMap(Row::key, row -> row, (first, same) -> first, LinkedHashMap::new))
                        .values(),
                found -> {
                    if (!found.isEmpty()) {
                        start.accept(new Chosen<>(List.copyOf(found), chosen.leftOut()));
                    }
                });
        return new RowAction<>(
                otherLabel,
                many,
                destructive,
                row -> find.apply(row).filter(relevant).isPresent(),
                row -> find.apply(row).filter(alreadySo).isPresent(),
                row -> find.apply(row).flatMap(refusal),
                begin,
                null);
    }

    private Stream<Offer> leftOut(List<R> rows, List<R> fitting) {
        Set<String> taken = fitting.stream().map(Row::key).collect(Collectors.toSet());
        return rows.stream()
                .filter(row -> !taken.contains(row.key()) && !alreadySo.test(row))
                .map(row -> new Offer.Refused(
                        row.label(),
                        row.participant(),
                        refusal.apply(row).orElse(Message.of("confirm.notInThisState")),
                        Target.countOf(row)));
    }

    private static <R extends Row> RowAction<R> writing(
            String label, Action action, ViewContext context, boolean destructive, UnaryOperator<List<R>> targets) {
        Actions actions = context.backend().actions();
        RowAction<R> write = batch(
                label,
                row -> actions.offer(action.getClass(), row).refusal(),
                chosen -> new ActionSheets(context).confirm(() -> {
                    WritePlan order = WritePlan.of(
                            action,
                            chosen.withLeftOut(targets.apply(chosen.rows()).stream()
                                    .map(row -> actions.offer(action.getClass(), row))));
                    return destructive ? order.asDestructive() : order;
                }));
        return destructive ? write.asDestructive() : write;
    }
}
