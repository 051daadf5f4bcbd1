package dev.pcmconsole.app.view.gpus;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.ui.Background;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.app.kit.workload.DrainButtons;
import dev.pcmconsole.app.kit.workload.ScaleForm;
import dev.pcmconsole.app.kit.workload.WorkloadButtons;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Fleets;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.text.Texts;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Frees a card from its holder, or takes a sick card's node out of service, by the same paths as the other views. */
final class CardActions {
    private final Fleets fleets;
    private final Actions actions;
    private final RowIndex<Task> tasks = new RowIndex<>(Fleet::tasks);
    private final RowIndex<ServingJob> serving = new RowIndex<>(Fleet::serving);
    private final RowIndex<Node> nodes = new RowIndex<>(Fleet::nodes);

    private CardActions(ViewContext context) {
        fleets = context.backend().fleets();
        actions = context.backend().actions();
    }

    /** For cards: what frees them, and for one that is faulty or hot, the drain of its node. */
    static List<RowAction<Gpu>> ofCards(boolean many, ViewContext context) {
        CardActions holder = new CardActions(context);
        String label = context.texts().get("gpus.drainNode");
        return Stream.concat(
                        Stream.of(DrainButtons.gently(context), DrainButtons.byEviction(context))
                                .map(drain -> drain.via(label, holder::nodeOfSickCard, context.background())
                                        .onKey("D")),
                        of(Gpu::owners, many, context).stream())
                .toList();
    }

    /**
     * Offered only for a row with exactly one holder that is known for sure. With several it is unclear which is meant,
     * and an inferred one may be wrong.
     */
    static <R extends Row> List<RowAction<R>> of(
            Function<R, List<GpuOwner>> owners, boolean many, ViewContext context) {
        CardActions holder = new CardActions(context);
        Texts texts = context.texts();
        Background background = context.background();
        Function<R, Optional<Task>> task = row -> holder.soleTask(owners.apply(row));
        Function<R, Optional<ServingJob>> service = row -> holder.soleService(owners.apply(row));
        Predicate<Task> inCluster = own -> WorkloadButtons.inCluster(own, context);
        Function<R, Offer> offer = row -> holder.offer(row, owners.apply(row));
        RowAction<R> cancel = RowAction.<R>batch(
                        context.texts().get("gpus.cancelTask"),
                        row -> offer.apply(row).refusal(),
                        chosen -> new ActionSheets(context).confirm(() -> {
                            Set<String> seen = new HashSet<>();
                            // Several rows may have one task, which is cancelled once.
                            Stream<R> rows = chosen.rows().stream()
                                    .filter(row -> task.apply(row)
                                            .map(own -> seen.add(own.key()))
                                            .orElse(true));
                            return WritePlan.of(new TaskActions.Cancel(), chosen.withLeftOut(rows.map(offer)))
                                    .asDestructive();
                        }))
                .when(row -> task.apply(row)
                        .filter(inCluster.negate().or(own -> holder.actions.knows(TaskActions.Cancel.class, own)))
                        .isPresent())
                .asDestructive()
                .onKey("X");
        return Stream.of(
                        cancel,
                        WorkloadButtons.suspendTask(context)
                                .via(texts.get("gpus.suspendTask"), task, background)
                                .onKey("Z"),
                        RowAction.<Task>destructive("", new TaskActions.Delete(), context)
                                .when(inCluster)
                                .via(texts.get("gpus.deleteTask"), task, background)
                                .onKey("Delete"),
                        ScaleForm.button(context)
                                .via(texts.get("gpus.scaleService"), service, background)
                                .onKey("S"),
                        WorkloadButtons.suspendService(context)
                                .via(texts.get("gpus.suspendService"), service, background)
                                .onKey("Shift+Z"))
                .map(action -> many ? action : action.forOneRow())
                .toList();
    }

    private Offer offer(Row row, List<GpuOwner> owners) {
        return soleTask(owners)
                .map(task -> actions.offer(TaskActions.Cancel.class, task))
                .orElseGet(() -> new Offer.Refused(row.label(), row.participant(), whyNoTask(owners)));
    }

    private static Message whyNoTask(List<GpuOwner> owners) {
        if (owners.size() > 1) {
            return Message.of("gpus.cancelTask.shared");
        }
        if (owners.stream().anyMatch(owner -> owner.serving() != null)) {
            return Message.of("gpus.cancelTask.serving");
        }
        return owners.stream().anyMatch(GpuOwner::inferred)
                ? Message.of("gpus.cancelTask.inferred")
                : Message.of("gpus.cancelTask.noTask");
    }

    private Optional<Task> soleTask(List<GpuOwner> owners) {
        return soleKey(owners, GpuOwner::task)
                .flatMap(key -> tasks.find(fleets.latest(), key))
                .filter(Task::holdsResources);
    }

    private Optional<ServingJob> soleService(List<GpuOwner> owners) {
        return soleKey(owners, GpuOwner::serving).flatMap(key -> serving.find(fleets.latest(), key));
    }

    private Optional<Node> nodeOfSickCard(Gpu card) {
        ParticipantRef place = card.participant();
        String node = card.node();
        return (card.faults().isEmpty() && !card.hot()) || place == null || node == null
                ? Optional.empty()
                : nodes.find(fleets.latest(), Node.key(place, node));
    }

    private static Optional<String> soleKey(List<GpuOwner> owners, Function<GpuOwner, @Nullable String> keyOf) {
        Set<String> keys = owners.stream()
                .map(owner -> owner.inferred() ? "" : requireNonNullElse(keyOf.apply(owner), ""))
                .collect(Collectors.toSet());
        return keys.size() == 1 ? keys.stream().findFirst() : Optional.empty();
    }
}
