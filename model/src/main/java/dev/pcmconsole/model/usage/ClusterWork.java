package dev.pcmconsole.model.usage;

import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;

/**
 * What a console saw an AI cluster do in a period. No route of a coordinator tells this.
 *
 * @param completed the tasks that succeeded on it
 * @param moreCompleted further tasks may have
 * @param observedHours how long it was watched
 */
public record ClusterWork(Hours cards, Hours cores, long completed, boolean moreCompleted, double observedHours) {
    /** {@code whole} is false if some of the period's finished tasks are missing. */
    public static ClusterWork of(String participant, List<Use> uses, List<Task> finished, boolean whole) {
        Use all = Use.sumOn(participant, uses.stream());
        // This entry makes up the cluster's own figure, so tasks of unknown size leave the sum complete.
        Use rest = Use.sumOn(participant, uses.stream().filter(use -> use.observedHours() > 0));
        boolean unseen = all.observedHours() == 0;
        List<Task> succeeded = finished.stream()
                .filter(task -> task.state() == TaskState.SUCCEEDED)
                .toList();
        return new ClusterWork(
                new Hours(all.gpus().allocated(), unseen || rest.gpus().atLeast(), 0, 0),
                new Hours(all.cpus().allocated(), unseen || rest.cpus().atLeast(), 0, 0),
                succeeded.stream().filter(task -> task.isOn(participant)).count(),
                unseen || !whole || succeeded.stream().anyMatch(ClusterWork::isUnplaced),
                all.observedHours());
    }

    private static boolean isUnplaced(Task task) {
        return task.kind() == TaskKind.AI
                && task.participant() == null
                && task.parts().isEmpty();
    }
}
