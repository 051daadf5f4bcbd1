package dev.pcmconsole.app.kit.workload;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.FormSheet;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.WorkloadActions;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.backend.Plans;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;

/** Suspend, resume and the restart of one pod, for the tasks and serving jobs of a Kubernetes cluster. */
public final class WorkloadButtons {
    private WorkloadButtons() {}

    /** Whether a Kubernetes connection reports it. No other source deletes serving jobs. */
    public static boolean inCluster(Task task, ViewContext context) {
        return context.backend().actions().knows(ServingActions.Delete.class, task);
    }

    public static RowAction<Task> suspendTask(ViewContext context) {
        return WorkloadButtons.<Task>suspend(context)
                .when(task -> !task.state().finished())
                .unlessAlready(task -> knowsSuspend(task, context) && suspended(task));
    }

    public static RowAction<Task> resumeTask(ViewContext context) {
        return WorkloadButtons.<Task>resume(context)
                .unlessAlready(task -> knowsSuspend(task, context) && !suspended(task));
    }

    public static RowAction<ServingJob> suspendService(ViewContext context) {
        return WorkloadButtons.<ServingJob>suspend(context).unlessAlready(job -> job.health() == ServingHealth.STOPPED);
    }

    public static RowAction<ServingJob> resumeService(ViewContext context) {
        return WorkloadButtons.<ServingJob>resume(context).unlessAlready(job -> job.health() != ServingHealth.STOPPED);
    }

    public static <R extends Row> RowAction<R> restartPod(ViewContext context) {
        Texts texts = context.texts();
        return RowAction.<R>single(
                        texts.get("kubeaction.pod.button"),
                        WorkloadActions.RestartPod.class,
                        context,
                        (row, offer) -> new ActionSheets(context)
                                .preview(
                                        texts.get("kubeaction.pod.title"),
                                        offer,
                                        Plans::pods,
                                        pods -> choosePod(offer, pods, context)))
                .when(row -> context.backend().actions().knows(WorkloadActions.RestartPod.class, row));
    }

    private static boolean suspended(Task task) {
        return task.state() == TaskState.SUSPENDED || task.held();
    }

    private static boolean knowsSuspend(Row row, ViewContext context) {
        return context.backend().actions().knows(WorkloadActions.Suspend.class, row);
    }

    private static <R extends Row> RowAction<R> suspend(ViewContext context) {
        return RowAction.<R>destructive(
                        context.texts().get("kubeaction.suspend.button"), new WorkloadActions.Suspend(), context)
                .when(row -> knowsSuspend(row, context));
    }

    private static <R extends Row> RowAction<R> resume(ViewContext context) {
        return RowAction.<R>confirmed(
                        context.texts().get("kubeaction.resume.button"), new WorkloadActions.Resume(), context)
                .when(row -> knowsSuspend(row, context));
    }

    private static void choosePod(Offer offer, List<WorkloadActions.Pod> pods, ViewContext context) {
        if (pods.size() == 1) {
            confirmRestart(offer, pods.get(0), context);
            return;
        }
        Texts texts = context.texts();
        Form form = new Form(texts);
        ComboBox<WorkloadActions.Pod> choice = form.choice(
                        "kubeaction.fact.pod",
                        pods,
                        pods.get(0),
                        pod -> Stream.of(pod.name(), pod.status(), pod.node())
                                .filter(Objects::nonNull)
                                .collect(Collectors.joining(" · ")))
                .control();
        FormSheet sheet =
                new FormSheet(texts.get("kubeaction.pod.named", offer.label()), form, Sheet.Size.NARROW, context);
        sheet.button(
                        texts.get("confirm.review"),
                        () -> {
                            sheet.close();
                            confirmRestart(offer, choice.getValue(), context);
                        },
                        "accent")
                .setId("review");
        sheet.open();
    }

    private static void confirmRestart(Offer offer, WorkloadActions.Pod pod, ViewContext context) {
        Texts texts = context.texts();
        ActionSheets sheets = new ActionSheets(context);
        sheets.preview(
                texts.get("kubeaction.pod.title"),
                offer,
                (plans, ready) -> plans.podRestart(ready, pod.name()),
                restart -> sheets.confirm(() -> WritePlan.of(restart, offer)
                        .asDestructive()
                        .withNotes(restart.remarks().stream()
                                .map(remark -> Shown.marked(Mark.WARNING, texts.get(remark)))
                                .toList())));
    }
}
