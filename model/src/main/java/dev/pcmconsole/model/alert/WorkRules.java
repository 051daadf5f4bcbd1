package dev.pcmconsole.model.alert;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.advice.Relief;
import dev.pcmconsole.model.advice.Room;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Queues that close or back up, and tasks that wait or fail. */
final class WorkRules {
    private static final double FULL_BELOW = 0.05;
    private static final double ROOM_ABOVE = 0.2;

    private WorkRules() {}

    /** A task that waits in a closed or full queue has that queue's alert for its cause, and gets none of its own. */
    static Stream<Finding> waiting(RuleInput input) {
        Map<String, Map<String, List<Task>>> waiting = new HashMap<>();
        for (Task task : input.fleet().tasks()) {
            if (task.state() == TaskState.PENDING
                    && !task.held()
                    && !input.freshness().isStale(task)) {
                Map<String, List<Task>> queues =
                        waiting.computeIfAbsent(RuleInput.placeOf(task), place -> new HashMap<>());
                for (String queue : task.queue() == null ? List.of("") : task.queues()) {
                    queues.computeIfAbsent(queue, name -> new ArrayList<>()).add(task);
                }
            }
        }
        List<Finding> found = new ArrayList<>();
        List<Room> rooms = Room.of(input.fleet());
        for (Queue queue : input.fleet().queues()) {
            List<Task> tasks =
                    waiting.getOrDefault(queue.participant().key(), Map.of()).getOrDefault(queue.name(), List.of());
            closed(input, queue, tasks)
                    .or(() -> backedUp(input, queue, tasks, rooms))
                    .ifPresent(finding -> {
                        found.add(finding);
                        waiting.getOrDefault(queue.participant().key(), new HashMap<>())
                                .remove(queue.name());
                    });
        }
        waiting.forEach(
                (place, queues) -> overdue(input, place, queues.values()).ifPresent(found::add));
        return found.stream();
    }

    /** No source tells when a queue closed, so the alert's time runs from when the console first sees it. */
    private static Optional<Finding> closed(RuleInput input, Queue queue, List<Task> tasks) {
        Thresholds.Tuning tuning = input.rules().of(AlertRule.QUEUE_CLOSED);
        if (!tuning.enabled() || !queue.closed() || input.freshness().isStale(queue)) {
            return Optional.empty();
        }
        long count = tasks.stream().mapToLong(Task::count).sum();
        if (!queue.down() && count < tuning.threshold()) {
            return Optional.empty();
        }
        String place = queue.participant().name();
        return Optional.of(RuleInput.about(AlertRule.QUEUE_CLOSED, queue.key(), List.of(queue))
                .severity(queue.down() && count > 0 ? Severity.CRITICAL : Severity.WARNING)
                .headline(
                        queue.down()
                                ? Message.of("alerts.queueDown", queue.name(), place)
                                : Message.of("alerts.queueClosed", queue.name(), place))
                .detail(
                        queue.tasksUnknown()
                                ? RuleInput.line(queue, Stream.ofNullable(queue.state()))
                                : Message.of("alerts.waiting", count, queue.runningTasks()))
                .tenants(RuleInput.tenants(tasks))
                .link(Link.toRow(RowKind.QUEUES, queue.key()))
                .build());
    }

    private static Optional<Finding> backedUp(RuleInput input, Queue queue, List<Task> tasks, List<Room> rooms) {
        if (tasks.isEmpty()
                || !input.rules().of(AlertRule.QUEUE_BACKED_UP).enabled()
                || input.freshness().isStale(queue)) {
            return Optional.empty();
        }
        boolean firing = input.raised().contains(RuleInput.id(AlertRule.QUEUE_BACKED_UP, queue.key()));
        double backlog = input.rules().of(AlertRule.QUEUE_BACKED_UP).threshold() / (firing ? 2 : 1);
        double room = firing ? ROOM_ABOVE : FULL_BELOW;
        long count = tasks.stream().mapToLong(Task::count).sum();
        if (count < backlog || !(exhausted(queue.cpus(), room) || exhausted(queue.gpus(), room))) {
            return Optional.empty();
        }
        return Optional.of(RuleInput.about(AlertRule.QUEUE_BACKED_UP, queue.key(), List.of(queue))
                .headline(Message.of(
                        "alerts.queueFull", queue.name(), queue.participant().name()))
                .detail(Relief.best(queue, tasks, rooms)
                        .map(relief -> Message.of(
                                "alerts.wouldFit",
                                count,
                                relief.tasks(),
                                relief.queue().participant().name()))
                        .orElse(
                                queue.tasksUnknown()
                                        ? Message.of("alerts.waitingAtLeast", count)
                                        : Message.of("alerts.waiting", count, queue.runningTasks())))
                .since(reached(backlog, tasks, Task::submitted))
                .tenants(RuleInput.tenants(tasks))
                .link(Link.toRow(RowKind.QUEUES, queue.key()))
                .build());
    }

    private static Optional<Finding> overdue(RuleInput input, String place, Collection<List<Task>> queues) {
        Duration limit = input.rules().of(AlertRule.TASK_PENDING).time();
        Instant before = input.now().minus(limit);
        Map<String, Task> late = new LinkedHashMap<>();
        queues.forEach(tasks -> tasks.stream()
                .filter(task -> task.submitted() != null && !task.submitted().isAfter(before))
                .forEach(task -> late.put(task.key(), task)));
        if (late.isEmpty()) {
            return Optional.empty();
        }
        List<Task> tasks = List.copyOf(late.values());
        Task first = tasks.get(0);
        return Optional.of(RuleInput.about(AlertRule.TASK_PENDING, place, tasks)
                .headline(Message.of(
                        "alerts.overdue", tasks.stream().mapToLong(Task::count).sum(), limit))
                .detail(RuleInput.line(
                        first, tasks.stream().map(task -> requireNonNullElse(task.reason(), task.name()))))
                .since(RuleInput.earliest(tasks.stream().map(Task::submitted)))
                .tenants(RuleInput.tenants(tasks))
                .link(input.link(RowKind.TASKS, tasks, "state:pending"))
                .build());
    }

    /** Some failures are normal on a busy site, so they must also be half of all that ended. */
    static Stream<Finding> failures(RuleInput input) {
        Thresholds.Tuning tuning = input.rules().of(AlertRule.FAILURE_BURST);
        return input.groups(input.endings(), task -> true, RuleInput::placeOf).flatMap(group -> {
            List<Task> failed = group.getValue().stream()
                    .filter(task -> task.state() == TaskState.FAILED)
                    .toList();
            double ease = input.raised().contains(RuleInput.id(AlertRule.FAILURE_BURST, group.getKey())) ? 0.5 : 1;
            if (failed.isEmpty()
                    || failed.size()
                            < ease
                                    * Math.max(
                                            tuning.threshold(), group.getValue().size() / 2.0)) {
                return Stream.empty();
            }
            return Stream.of(RuleInput.about(AlertRule.FAILURE_BURST, group.getKey(), failed)
                    .headline(Message.of("alerts.failures", failed.size(), tuning.time()))
                    .detail(RuleInput.line(failed.get(0), RuleInput.tenants(failed).stream()))
                    .since(RuleInput.earliest(failed.stream().map(Task::ended)))
                    .tenants(RuleInput.tenants(failed))
                    .link(input.link(RowKind.TASKS, failed, "state:failed"))
                    .build());
        });
    }

    /** The time of the task that brought their number to {@code count}, if the tasks have times. */
    private static @Nullable Instant reached(double count, List<Task> tasks, Function<Task, @Nullable Instant> time) {
        long sum = 0;
        for (Task task : tasks.stream()
                .sorted(Comparator.comparing(time, Comparator.nullsLast(Comparator.naturalOrder())))
                .toList()) {
            sum += task.count();
            if (sum >= count) {
                return time.apply(task);
            }
        }
        return null;
    }

    private static boolean exhausted(Pool pool, double room) {
        Long total = pool.total();
        Long free = pool.free();
        return total != null && free != null && total > 0 && free <= total * room;
    }
}
