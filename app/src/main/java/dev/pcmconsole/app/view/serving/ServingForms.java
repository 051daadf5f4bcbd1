package dev.pcmconsole.app.view.serving;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.serving.Container;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.Share;
import dev.pcmconsole.services.backend.Offer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;

/** The forms that ask for the figures of a change to a serving job. */
record ServingForms(ViewContext context) {
    void changeImage(ServingJob job, Offer offer) {
        Form form = new Form(context.texts());
        Container first = job.containers().isEmpty() ? null : job.containers().get(0);
        Input<ComboBox<Container>> container = form.choice(
                        "serving.fact.container", job.containers(), first, Container::name)
                .required();
        Input<TextField> image = form.text("serving.fact.image", first == null ? "" : first.image())
                .required();
        image.check(() -> ServingActions.ChangeImage.isImage(image.text())
                ? Optional.empty()
                : Optional.of(Message.of("serving.image.bad")));
        container
                .control()
                .valueProperty()
                .addListener(
                        (property, old, chosen) -> image.control().setText(requireNonNullElse(chosen.image(), "")));
        edit(
                "serving.form.image",
                job,
                form,
                () -> WritePlan.of(
                        new ServingActions.ChangeImage(
                                container.control().getValue().name(), image.text()),
                        offer));
    }

    void canary(ServingJob job, Offer offer) {
        Form form = new Form(context.texts());
        Input<TextField> percent = form.text(
                "serving.fact.canaryTrafficPercent", String.valueOf(requireNonNullElse(job.trafficPercent(), 100)));
        whole(percent, 100, Message.of("serving.split.range"))
                .hint(context.texts().get("serving.canary.hint", String.valueOf(job.version())));
        edit("serving.form.traffic", job, form, () -> WritePlan.of(new ServingActions.Canary(number(percent)), offer));
    }

    void split(ServingJob job, Offer offer) {
        context.background()
                .call(
                        () -> ServingDetail.versionsOf(
                                job, context.backend().fleets().latest()),
                        versions -> split(job, versions, offer));
    }

    private void split(ServingJob job, List<ServingJob> versions, Offer offer) {
        Form form = new Form(context.texts());
        Map<String, Input<TextField>> weights = new LinkedHashMap<>();
        Supplier<ServingActions.Split> split = () -> new ServingActions.Split(weights.entrySet().stream()
                .map(weight -> new Share(weight.getKey(), number(weight.getValue())))
                .toList());
        for (ServingJob version : versions) {
            String name = String.valueOf(version.version());
            if (weights.containsKey(name)) {
                continue;
            }
            TextField field = new TextField(String.valueOf(
                    requireNonNullElse(version.trafficPercent(), version.key().equals(job.key()) ? 100 : 0)));
            Input<TextField> weight = form.add(
                    "weight-" + name, context.texts().get("serving.split.weight", name), field, field.textProperty());
            whole(weight, 100, Message.of("serving.split.range"))
                    .warn(() -> number(weight) > 0 && Objects.equals(version.available(), 0L)
                            ? Optional.of(Message.of("serving.split.unready"))
                            : Optional.empty());
            weights.put(name, weight);
        }
        weights.values().stream()
                .reduce((earlier, later) -> later)
                .ifPresent(last -> last.check(() -> split.get().mistake()));
        edit("serving.form.traffic", job, form, () -> WritePlan.of(split.get(), offer));
    }

    private void edit(String titleKey, ServingJob job, Form form, Supplier<WritePlan> order) {
        new ActionSheets(context).edit(context.texts().get(titleKey, job.label()), form, Sheet.Size.NARROW, order);
    }

    private static Input<TextField> whole(Input<TextField> input, int most, Message otherwise) {
        return input.required()
                .check(() -> input.text().matches("\\d{1,4}") && number(input) <= most
                        ? Optional.empty()
                        : Optional.of(otherwise));
    }

    /** What is no number counts as 0, and is refused by its own check. */
    private static int number(Input<TextField> input) {
        return input.text().matches("\\d{1,4}") ? Integer.parseInt(input.text()) : 0;
    }
}
