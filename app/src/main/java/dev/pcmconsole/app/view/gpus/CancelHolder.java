package dev.pcmconsole.app.view.gpus;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.backend.Fleets;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Cancels the task behind a card or an idle holder, by the same path as the Tasks view. */
final class CancelHolder {
    private final Fleets fleets;
    private final RowAction<Task> cancel;
    private WeakReference<List<Task>> indexed = new WeakReference<>(null);
    private Map<String, Task> running = Map.of();

    private CancelHolder(ViewContext context) {
        fleets = context.backend().fleets();
        cancel = RowAction.destructive(context.texts().get("gpus.cancelTask"), new TaskActions.Cancel(), context);
    }

    /**
     * Offered only for a row with exactly one task that is known for sure. With several it is unclear which is meant,
     * and an inferred one may be wrong.
     */
    static <R extends Row> RowAction<R> of(Function<R, List<GpuOwner>> owners, boolean many, ViewContext context) {
        CancelHolder holder = new CancelHolder(context);
        Function<R, Optional<Task>> task = row -> holder.soleTask(owners.apply(row));
        return new RowAction<R>(
                        holder.cancel.label(),
                        many,
                        true,
                        row -> task.apply(row).isPresent(),
                        row -> task.apply(row).flatMap(holder.cancel.refusal()),
                        rows -> context.background()
                                .call(
                                        () -> rows.stream()
                                                .map(task)
                                                .flatMap(Optional::stream)
                                                .distinct()
                                                .toList(),
                                        tasks -> Optional.of(tasks)
                                                .filter(found -> !found.isEmpty())
                                                .ifPresent(holder.cancel.start())))
                .onKey("X");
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
