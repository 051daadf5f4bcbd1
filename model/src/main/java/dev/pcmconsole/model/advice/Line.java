package dev.pcmconsole.model.advice;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Where a waiting task stands in one queue, by the scheduler's own priorities. Held tasks and those that wait for
 * another job or for their time are not in line.
 *
 * @param ahead the highest first
 * @param length all the tasks in line, with each of an array's
 */
public record Line(String queue, List<Task> ahead, long length) {
    private static final Set<String> NOT_YET_ELIGIBLE = Set.of("Dependency", "DependencyNeverSatisfied", "BeginTime");
    /** Schedulers break a tie by age. */
    private static final Comparator<Task> ORDER = Comparator.comparing(
                    (Task task) -> -requireNonNullElse(task.priority(), 0L))
            .thenComparing(Task::submitted, Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparing(Task::id, Names::compare);

    /** One for each of its queues, or none if it is not in line or has no priority. */
    public static List<Line> of(Task task, Fleet fleet) {
        return task.queues().stream()
                .filter(any -> inLine(task))
                .map(queue -> of(task, queue, fleet))
                .toList();
    }

    private static Line of(Task task, String queue, Fleet fleet) {
        List<Task> all = fleet.tasks().stream()
                .filter(other -> inLine(other)
                        && Objects.equals(other.participant(), task.participant())
                        && other.queues().contains(queue))
                .toList();
        return new Line(
                queue,
                all.stream()
                        .filter(other -> ORDER.compare(other, task) < 0)
                        .sorted(ORDER)
                        .toList(),
                count(all));
    }

    /** From 1. */
    public long place() {
        return count(ahead) + 1;
    }

    private static long count(List<Task> tasks) {
        return tasks.stream().mapToLong(Task::count).sum();
    }

    private static boolean inLine(Task task) {
        return task.state() == TaskState.PENDING
                && !task.held()
                && task.priority() != null
                && !NOT_YET_ELIGIBLE.contains(requireNonNullElse(task.reason(), ""));
    }
}
