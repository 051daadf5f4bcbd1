package dev.pcmconsole.app.kit.workload;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.serving.RollBack;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.backend.Plans;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;

/** Asks which revision a Deployment is to go back to, and shows how each differs from what runs now. */
public record RollBackForm(ViewContext context) {
    private static final int MOST_CHANGES = 40;

    public static RowAction<ServingJob> button(ViewContext context) {
        Texts texts = context.texts();
        return RowAction.<ServingJob>single(
                        texts.get("kubeaction.rollBack.button"),
                        RollBack.class,
                        context,
                        (job, offer) -> new ActionSheets(context)
                                .preview(
                                        texts.get("kubeaction.rollBack.title"),
                                        offer,
                                        Plans::rollBacks,
                                        choices -> new RollBackForm(context).open(offer, choices)))
                .when(job -> context.backend().actions().knows(RollBack.class, job));
    }

    private void open(Offer offer, List<RollBack> choices) {
        Texts texts = context.texts();
        Form form = new Form(texts);
        ComboBox<RollBack> revision = form.choice("kubeaction.fact.revision", choices, choices.get(0), this::nameOf)
                .control();
        TextArea difference = form.code("kubeaction.rollBack.difference", textOf(choices.get(0)), 12)
                .hint(texts.get("kubeaction.rollBack.hint"))
                .control();
        difference.setEditable(false);
        difference.setWrapText(true);
        revision.valueProperty().addListener((property, old, chosen) -> difference.setText(textOf(chosen)));
        new ActionSheets(context)
                .edit(
                        texts.get("kubeaction.rollBack.named", offer.label()),
                        form,
                        Sheet.Size.WIDE,
                        () -> WritePlan.of(revision.getValue(), offer)
                                .withNotes(List.of(Shown.text(texts.get(
                                        "kubeaction.rollBack.changes",
                                        revision.getValue().changes().size())))));
    }

    private String nameOf(RollBack choice) {
        return Stream.of(
                        String.valueOf(choice.revision()),
                        context.texts().formats().ago(choice.created()),
                        choice.cause())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" · "));
    }

    private String textOf(RollBack choice) {
        List<String> lines = new ArrayList<>();
        choice.changes().stream().limit(MOST_CHANGES).forEach(change -> {
            lines.add(change.field());
            Stream.ofNullable(change.now()).forEach(value -> lines.add("  - " + value));
            Stream.ofNullable(change.after()).forEach(value -> lines.add("  + " + value));
        });
        if (choice.changes().size() > MOST_CHANGES) {
            lines.add(context.texts().get("detail.more", choice.changes().size() - MOST_CHANGES));
        }
        return lines.stream().map(Printable::line).collect(Collectors.joining("\n"));
    }
}
