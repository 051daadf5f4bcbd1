package dev.pcmconsole.app.view.tasks;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.group.Grouping;
import dev.pcmconsole.app.kit.group.Total;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How tasks are grouped and added up. The row of a waiting array counts as its tasks. */
final class TaskGroups {
    private TaskGroups() {}

    static Grouping<Task> byArray(Texts texts) {
        return new Grouping<>(
                "array",
                texts.get("table.group.array"),
                // Each cluster numbers its own jobs.
                task -> task.arrayId() == null ? null : place(task) + "/" + JobArrays.number(task),
                task -> Shown.text(JobArrays.number(task) + " " + task.name())
                        .withAside(requireNonNullElse(task.user(), "")),
                Comparator.comparing(task -> task.arrayId() == null ? "" : JobArrays.number(task), Names::compare),
                texts.get("table.group.noArray"));
    }

    /** What is held is kept apart from what is waited for, and finished tasks add to neither. */
    static List<Total<Task>> totals(Texts texts) {
        Predicate<Task> holding = task -> task.holdsResources() && !task.gone();
        return List.of(
                total("count", texts.word(RowKind.TASKS), task -> true, task -> 1L),
                total("gpus", texts.get("table.group.gpusHeld"), holding, Task::gpusInUse),
                total("", texts.word(TaskState.RUNNING), in(TaskState.RUNNING), task -> 1L),
                total("", texts.word(TaskState.PENDING), in(TaskState.PENDING), task -> 1L),
                total("", texts.get("table.group.gpusWanted"), in(TaskState.PENDING), Task::gpus),
                total("cpus", texts.get("table.group.coresHeld"), holding, Task::cpus),
                total("", texts.word(TaskState.FAILED), in(TaskState.FAILED), task -> 1L));
    }

    private static String place(Task task) {
        ParticipantRef place = task.participant();
        return place == null ? "" : place.key();
    }

    private static Predicate<Task> in(TaskState state) {
        return task -> task.state() == state && !task.gone();
    }

    private static Total<Task> total(
            String column, String label, Predicate<Task> counted, Function<Task, @Nullable Long> each) {
        return new Total<>(
                column,
                label,
                Unit.COUNT,
                task -> {
                    Long share = counted.test(task) ? each.apply(task) : Long.valueOf(0);
                    return share == null ? null : Long.valueOf(share * task.count());
                },
                task -> task.countAtLeast() && counted.test(task) && !Objects.equals(each.apply(task), 0L));
    }
}
