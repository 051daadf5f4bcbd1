package dev.pcmconsole.app.view.tasks;

import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.merge.PastTasks;
import dev.pcmconsole.model.task.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The finished tasks that the Tasks view shows beside the fleet's. They are set on the FX thread, and joined off it. */
final class PastRows {
    /**
     * @param over the period that was read, if it ends before now
     */
    private record Past(
            List<Task> inPeriod,
            List<Task> lookedUp,
            @Nullable Span over) {}

    private volatile Past past = new Past(List.of(), List.of(), null);
    private @Nullable Past joinedPast;
    private List<Task> joinedLive = List.of();
    private Scope joinedScope = Scope.ALL;
    private List<Task> joined = List.of();

    void set(List<Task> inPeriod, List<Task> lookedUp, @Nullable Span over) {
        past = new Past(inPeriod, lookedUp, over);
    }

    /** The same list for as long as nothing changes, so that a keystroke in the filter sorts nothing. */
    @SuppressWarnings("ReferenceEquality")
    synchronized List<Task> beside(ScopedFleet fleet) {
        Past now = past;
        List<Task> live = fleet.scoped().tasks();
        if (now != joinedPast || live != joinedLive || !fleet.scope().equals(joinedScope)) {
            List<Task> current = now.over() == null ? live : PastTasks.during(now.over(), live);
            joined = with(with(current, now.lookedUp(), fleet.scope()), now.inPeriod(), fleet.scope());
            joinedPast = now;
            joinedLive = live;
            joinedScope = fleet.scope();
        }
        return joined;
    }

    private static List<Task> with(List<Task> known, List<Task> more, Scope scope) {
        return more.isEmpty()
                ? known
                : PastTasks.with(
                        known,
                        more.stream()
                                .filter(task -> scope.holds(task, task.tenant()))
                                .toList());
    }
}
