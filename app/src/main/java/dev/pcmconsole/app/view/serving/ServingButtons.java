package dev.pcmconsole.app.view.serving;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.action.TerminalButton;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.app.kit.workload.RollBackForm;
import dev.pcmconsole.app.kit.workload.ScaleForm;
import dev.pcmconsole.app.kit.workload.WorkloadButtons;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.ai.InferenceActions;
import dev.pcmconsole.model.serving.Endpoint;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.backend.Plans;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** What can be done to serving jobs. A job is offered only what its source knows. */
record ServingButtons(ViewContext context) {
    List<RowAction<ServingJob>> all() {
        Texts texts = context.texts();
        ServingForms forms = new ServingForms(context);
        return List.of(
                ScaleForm.button(context).onKey("S"),
                confirmed("serving.button.restart", new ServingActions.Restart())
                        .onKey("R"),
                WorkloadButtons.<ServingJob>restartPod(context)
                        .when(job -> !job.instances().isEmpty())
                        .onKey("P"),
                RollBackForm.button(context).onKey("B"),
                WorkloadButtons.suspendService(context).onKey("Z"),
                WorkloadButtons.resumeService(context).onKey("Shift+Z"),
                single("serving.button.image", ServingActions.ChangeImage.class, forms::changeImage)
                        .onKey("I"),
                single("serving.button.traffic", ServingActions.Split.class, forms::split)
                        .onKey("T")
                        .when(job -> !job.type().isKServe() && (!job.traffic().isEmpty() || hasOtherVersions(job))),
                single("serving.button.traffic", ServingActions.Canary.class, forms::canary)
                        .onKey("T")
                        .when(job -> job.type().isKServe()),
                confirmed("serving.button.start", new InferenceActions.Start())
                        .onKey("Shift+S")
                        .unlessAlready(
                                job -> job.health() == ServingHealth.READY || job.health() == ServingHealth.STARTING),
                RowAction.<ServingJob>destructive(
                                texts.get("serving.button.stop"), new InferenceActions.Stop(), context)
                        .when(known(InferenceActions.Stop.class))
                        .unlessAlready(job -> job.health() == ServingHealth.STOPPED)
                        .onKey("X"),
                new RowAction<ServingJob>(
                                texts.get("serving.button.copy"),
                                false,
                                false,
                                job -> job.address() != null,
                                job -> Optional.empty(),
                                jobs -> copy(jobs.get(0)))
                        .onKey("A"),
                TerminalButton.<ServingJob>of(context).onKey("Shift+T"),
                single("serving.button.delete", ServingActions.Delete.class, this::delete)
                        .asDestructive()
                        .onKey("Delete"));
    }

    private boolean hasOtherVersions(ServingJob job) {
        return ServingDetail.versionsOf(job, context.backend().fleets().latest())
                        .size()
                > 1;
    }

    private void copy(ServingJob job) {
        String text = job.endpoints().stream()
                .map(Endpoint::url)
                .filter(Objects::nonNull)
                .min(Comparator.comparing(url -> !url.startsWith("http")))
                .orElse(String.valueOf(job.address()));
        Styled.copy(text);
        context.notices().accept(Shown.marked(Mark.GOOD, context.texts().get("serving.copied", text)));
    }

    /** The server is asked first, so that the confirmation lists what will really go. */
    private void delete(ServingJob job, Offer offer) {
        ActionSheets actions = new ActionSheets(context);
        actions.preview(
                context.texts().get("serving.action.delete"),
                offer,
                Plans::deletion,
                plan -> actions.confirm(() -> WritePlan.of(plan, offer)
                        .asDestructive()
                        .confirmedBy(job.name())
                        .withNotes(plan.remarks().stream()
                                .map(remark -> Shown.marked(
                                        Mark.PAUSED, context.texts().get(remark)))
                                .toList())));
    }

    private RowAction<ServingJob> single(
            String key, Class<? extends Action> type, BiConsumer<ServingJob, Offer> start) {
        return RowAction.single(context.texts().get(key), type, context, start).when(known(type));
    }

    private RowAction<ServingJob> confirmed(String key, Action action) {
        return RowAction.<ServingJob>confirmed(context.texts().get(key), action, context)
                .when(known(action.getClass()));
    }

    private Predicate<ServingJob> known(Class<? extends Action> type) {
        return job -> context.backend().actions().knows(type, job);
    }
}
