package dev.pcmconsole.app.kit.ai;

import dev.pcmconsole.app.kit.action.PageAction;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ai.AiSchema;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.SubmitAi;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The buttons that open the form for submitting an AI task. */
public final class AiButtons {
    private AiButtons() {}

    public static PageAction submit(ViewContext context) {
        return new PageAction(
                context.texts().get("ai.submit"),
                fleet -> PageAction.refusalOf(
                        context.backend().actions().offers(SubmitAi.class), Message.of("ai.submit.noSource")),
                () -> AiSubmitForm.open(new AiSubmitForm.Start("", null, Map.of(), null), context));
    }

    /** Copies a task. Unless this console submitted it, only its name and clusters are known. */
    public static RowAction<Task> copy(ViewContext context) {
        return new RowAction<>(
                context.texts().get("ai.submit.copy"),
                false,
                false,
                task -> task.kind() == TaskKind.AI
                        && context.backend().actions().knows(SubmitAi.class, task),
                task -> context.backend().actions().offer(SubmitAi.class, task).refusal(),
                tasks -> AiSubmitForm.open(copyOf(tasks.get(0), context), context));
    }

    public static RowAction<Participant> submitOn(ViewContext context) {
        return RowAction.<Participant>single(
                        context.texts().get("ai.submit"), SubmitAi.class, context, (row, offer) -> {
                            Cluster cluster = AiSchema.cluster(row);
                            AiSubmitForm.open(
                                    new AiSubmitForm.Start("", cluster.adapter(), Map.of(cluster.id(), 1L), null),
                                    context);
                        })
                .onKey("N");
    }

    private static AiSubmitForm.Start copyOf(Task task, ViewContext context) {
        List<Cluster> used = AiSchema.clustersOf(context.backend().fleets().latest()).stream()
                .filter(row -> task.isOn(row.key()))
                .map(AiSchema::cluster)
                .toList();
        SubmitAi earlier = context.backend().aiLibrary().submitted(task).orElse(null);
        Map<String, Long> weights = earlier == null
                ? used.stream().collect(Collectors.toMap(Cluster::id, cluster -> 1L))
                : earlier.clusters().stream()
                        .collect(Collectors.toMap(SubmitAi.Share::clusterId, SubmitAi.Share::weight));
        return new AiSubmitForm.Start(
                task.name() + "-copy", used.isEmpty() ? null : used.get(0).adapter(), weights, earlier);
    }
}
