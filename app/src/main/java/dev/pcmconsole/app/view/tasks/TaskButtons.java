package dev.pcmconsole.app.view.tasks;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.action.TerminalButton;
import dev.pcmconsole.app.kit.ai.AiButtons;
import dev.pcmconsole.app.kit.submit.SubmitButtons;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.app.kit.workload.WorkloadButtons;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** What can be done to tasks, wherever they are listed. */
public final class TaskButtons {
    private TaskButtons() {}

    public static List<RowAction<Task>> of(ViewContext context) {
        Texts texts = context.texts();
        Actions actions = context.backend().actions();
        Supplier<List<Task>> all = () -> context.backend().fleets().latest().tasks();
        Predicate<Task> unfinished = task -> !task.state().finished() && !task.gone();
        Predicate<Task> waiting = task -> task.state() == TaskState.PENDING;
        // Kubernetes has no hold and no cancel. Suspend and Delete stand in their place.
        Predicate<Task> elsewhere = task -> !WorkloadButtons.inCluster(task, context);
        TaskForms forms = new TaskForms(context);
        return List.of(
                RowAction.<Task>confirmed(texts.get("confirm.task.hold"), new TaskActions.Hold(), context)
                        .when(waiting.and(elsewhere))
                        .unlessAlready(waiting.and(Task::held))
                        .onKey("H"),
                RowAction.<Task>confirmed(texts.get("confirm.task.release"), new TaskActions.Release(), context)
                        .when(waiting.and(elsewhere))
                        .unlessAlready(task -> !task.held())
                        .onKey("R"),
                RowAction.<Task>asking(
                                texts.get("confirm.task.change"), TaskActions.Change.class, context, forms::change)
                        .when(unfinished.and(task -> actions.knows(TaskActions.Change.class, task)))
                        .onKey("E"),
                RowAction.<Task>asking(
                                texts.get("confirm.task.signal"),
                                TaskActions.Signal.class,
                                context,
                                (tasks, offers) -> forms.signal(offers))
                        .when(task ->
                                task.state() == TaskState.RUNNING && actions.knows(TaskActions.Signal.class, task))
                        .onKey("Shift+S"),
                SubmitButtons.copy(context).onKey("N"),
                AiButtons.copy(context).onKey("N"),
                RowAction.<Task>destructive(
                                texts.get("confirm.task.cancel"),
                                new TaskActions.Cancel(),
                                context,
                                chosen -> JobArrays.joinComplete(chosen, all.get()))
                        .when(elsewhere.or(task -> actions.knows(TaskActions.Cancel.class, task)))
                        .unlessAlready(unfinished.negate())
                        .onKey("X"),
                RowAction.<Task>destructive(
                                texts.get("confirm.task.cancelArray"),
                                new TaskActions.Cancel(),
                                context,
                                chosen -> List.of(JobArrays.wholeArrayOf(chosen.get(0), all.get())))
                        .forOneRow()
                        .when(unfinished.and(task -> task.arrayId() != null))
                        .onKey("Shift+X"),
                WorkloadButtons.suspendTask(context).onKey("Z"),
                WorkloadButtons.resumeTask(context).onKey("Shift+Z"),
                WorkloadButtons.<Task>restartPod(context)
                        .when(task -> task.state() == TaskState.RUNNING
                                || (waiting.test(task) && !task.pods().isEmpty()))
                        .onKey("P"),
                RowAction.<Task>destructive(texts.get("confirm.task.delete"), new TaskActions.Delete(), context)
                        .when(task -> !task.archived() && actions.knows(TaskActions.Delete.class, task))
                        .onKey("Delete"),
                RowAction.<Task>destructive(texts.get("confirm.task.requeue"), new TaskActions.Requeue(), context)
                        .when(task ->
                                !task.gone() && !task.archived() && actions.knows(TaskActions.Requeue.class, task))
                        .unlessAlready(waiting)
                        .onKey("Shift+R"),
                TerminalButton.<Task>of(context).when(task -> !task.archived()).onKey("T"));
    }
}
