package dev.pcmconsole.app.kit.submit;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.PageAction;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The buttons that open the form for submitting an HPC job. */
public final class SubmitButtons {
    private SubmitButtons() {}

    public static PageAction blank(ViewContext context) {
        return new PageAction(
                context.texts().get("submit.new"),
                fleet -> refusal(fleet, context),
                () -> openBlank(context.scope().get().participant(), "", context));
    }

    /** A copy may go to any participant, so it is offered even if the original's source takes no writes. */
    public static RowAction<Task> copy(ViewContext context) {
        return new RowAction<>(
                context.texts().get("submit.copy"),
                false,
                false,
                task -> task.kind() == TaskKind.HPC,
                task -> refusal(context.backend().fleets().latest(), context),
                tasks -> open(() -> JobDraft.copyOf(tasks.get(0), scriptOf(tasks.get(0), context)), context));
    }

    public static RowAction<Queue> toQueue(ViewContext context) {
        return new RowAction<Queue>(
                        context.texts().get("submit.here"),
                        false,
                        false,
                        queue -> true,
                        queue -> context.backend()
                                .fleets()
                                .latest()
                                .participant(queue.participant().key())
                                .flatMap(place -> context.backend()
                                        .actions()
                                        .offer(SubmitHpc.class, place)
                                        .refusal()),
                        queues -> openBlank(
                                queues.get(0).participant().key(), queues.get(0).name(), context))
                .onKey("N");
    }

    private static Optional<Message> refusal(Fleet fleet, ViewContext context) {
        Actions actions = context.backend().actions();
        return PageAction.refusalOf(
                Destination.candidates(fleet, actions)
                        .map(row -> actions.offer(SubmitHpc.class, row))
                        .toList(),
                Message.of("submit.nowhere"));
    }

    /** Without its script, the form says that it has only the task's command. Blocks. */
    private static Optional<String> scriptOf(Task task, ViewContext context) {
        try {
            return context.backend().records().script(task).filter(script -> script.length() <= ScriptFiles.MOST_BYTES);
        } catch (SourceException refused) {
            return Optional.empty();
        }
    }

    private static void openBlank(@Nullable String participant, String queue, ViewContext context) {
        open(() -> JobDraft.blank(participant, queue), context);
    }

    /** The draft is made in the background. */
    private static void open(Supplier<JobDraft> draft, ViewContext context) {
        record Opening(List<Destination> destinations, JobDraft draft) {}
        Backend backend = context.backend();
        new ActionSheets(context)
                .fetch(
                        context.texts().get("action.task.submitHpc"),
                        () -> new Opening(Destination.all(backend.fleets().latest(), backend.actions()), draft.get()),
                        opening -> new SubmitForm(opening.destinations(), opening.draft(), context).open());
    }
}
