package dev.pcmconsole.app.view.gpus;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Fleets;
import dev.pcmconsole.services.backend.Offer;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cancels the task behind a card or an idle holder, by the same path as the Tasks view. */
final class CancelHolder {
    private final Fleets fleets;
    private final Actions actions;
    private WeakReference<List<Task>> indexed = new WeakReference<>(null);
    private Map<String, Task> running = Map.of();

    private CancelHolder(ViewContext context) {
        fleets = context.backend().fleets();
        actions = context.backend().actions();
    }

    /**
     * Offered only for a row with exactly one task that is known for sure. With several it is unclear which is meant,
     * and an inferred one may be wrong.
     */
    static <R extends Row> RowAction<R> of(Function<R, List<GpuOwner>> owners, boolean many, ViewContext context) {
        CancelHolder holder = new CancelHolder(context);
        Function<R, Offer> offer = row -> holder.offer(row, owners.apply(row));
        RowAction<R> cancel = RowAction.<R>batch(
                        context.texts().get("gpus.cancelTask"),
                        row -> offer.apply(row).refusal(),
                        chosen -> new ActionSheets(context).confirm(() -> {
                            Set<String> seen = new HashSet<>();
                            // Several rows may have one task, which is cancelled once.
                            Stream<R> rows = chosen.rows().stream()
                                    .filter(row -> holder.soleTask(owners.apply(row))
                                            .map(task -> seen.add(task.key()))
                                            .orElse(true));
                            return WritePlan.of(new TaskActions.Cancel(), chosen.withLeftOut(rows.map(offer)))
                                    .asDestructive();
                        }))
                .when(row -> holder.soleTask(owners.apply(row)).isPresent())
                .asDestructive()
                .onKey("X");
        return many ? cancel : cancel.forOneRow();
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

    private synchronized Optional<Task> soleTask(List<GpuOwner> owners) {
        Fleet fleet = fleets.latest();
        if (!indexed.refersTo(fleet.tasks())) {
            indexed = new WeakReference<>(fleet.tasks());
            running = fleet.tasks().stream()
                    .filter(Task::holdsResources)
                    .collect(Collectors.toMap(Task::key, row -> row, (first, second) -> first));
        }
        Set<String> keys = owners.stream()
                .map(owner -> owner.inferred() ? "" : requireNonNullElse(owner.task(), ""))
                .collect(Collectors.toSet());
        return keys.size() == 1
                ? Optional.ofNullable(running.get(keys.iterator().next()))
                : Optional.empty();
    }
}
