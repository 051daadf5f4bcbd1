package dev.pcmconsole.app.kit.workload;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.serving.ServingWords;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.control.TextField;

/** Asks for a serving job's number of instances, and shows what that changes. */
public final class ScaleForm {
    private static final String COUNT = "\\d{1,4}";

    private ScaleForm() {}

    public static RowAction<ServingJob> button(ViewContext context) {
        return RowAction.<ServingJob>single(
                        context.texts().get("serving.button.scale"),
                        ServingActions.Scale.class,
                        context,
                        (job, offer) -> open(job, offer, context))
                .when(job -> context.backend().actions().knows(ServingActions.Scale.class, job));
    }

    private static void open(ServingJob job, Offer offer, ViewContext context) {
        Texts texts = context.texts();
        Form form = new Form(texts);
        Input<TextField> replicas = form.text("serving.fact.replicas", Objects.toString(job.desired(), ""));
        replicas.required()
                .check(() -> replicas.text().matches(COUNT)
                        ? Optional.empty()
                        : Optional.of(Message.of("serving.scale.range")))
                .hint(texts.get(
                        "serving.scale.now",
                        new ServingWords(context.presenter()).instances(job).text()))
                .warn(() -> replicas.text().matches("0+")
                        ? Optional.of(Message.of("serving.scale.toZero"))
                        : Optional.empty());
        new ActionSheets(context).edit(texts.get("serving.form.scale", job.label()), form, Sheet.Size.NARROW, () -> {
            int count = Integer.parseInt(replicas.text());
            List<Shown> notes = new ArrayList<>();
            difference(job, count).ifPresent(change -> notes.add(Shown.text(texts.get(change))));
            WritePlan order = WritePlan.of(new ServingActions.Scale(count), offer);
            if (count == 0) {
                notes.add(Shown.marked(Mark.WARNING, texts.get("serving.scale.toZero")));
            }
            return (count == 0 ? order.asDestructive() : order).withNotes(notes);
        });
    }

    /** The cards of one instance are known only while the job wants some. */
    private static Optional<Message> difference(ServingJob job, int count) {
        Long now = job.desired();
        Double gpus = job.demand().gpus();
        if (now == null) {
            return Optional.empty();
        }
        return Optional.of(
                now == 0 || gpus == null || gpus == 0
                        ? Message.of("kubeaction.scale.change", now, count)
                        : Message.of("kubeaction.scale.changeGpus", now, count, gpus, gpus / now * count));
    }
}
