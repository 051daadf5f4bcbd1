package dev.pcmconsole.app.view.alerts;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.SilenceActions;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.ForeignAlert;
import dev.pcmconsole.model.alert.Silence;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.text.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;

/** Making and ending a silence on an Alertmanager. Each is a write, whose confirmation lists the alerts that it reaches. */
final class SilenceButtons {
    private static final int LISTED = 20;

    private final ViewContext context;
    private final Texts texts;
    private final Actions actions;

    SilenceButtons(ViewContext context) {
        this.context = context;
        texts = context.texts();
        actions = context.backend().actions();
    }

    static Stream<Silence> silencesOf(Alert alert) {
        return remotes(List.of(alert)).flatMap(remote -> remote.silences().stream());
    }

    List<RowAction<Alert>> all() {
        return List.of(
                RowAction.<Alert>batch(
                                texts.get("alertmanager.silence"),
                                alert -> offer(alert).refusal(),
                                this::askHowLong)
                        .when(alert -> alert.active() && alert.foreign())
                        .onKey("Shift+S"),
                RowAction.<Alert>batch(
                                texts.get("alertmanager.end"),
                                alert -> endings(List.of(alert)).findFirst().flatMap(Offer::refusal),
                                chosen -> new ActionSheets(context).confirm(() -> ending(chosen)))
                        .when(alert ->
                                alert.active() && silencesOf(alert).findAny().isPresent())
                        .onKey("Shift+U"));
    }

    private Offer offer(Alert alert) {
        return alert.foreign()
                ? actions.offer(SilenceActions.Create.class, requireNonNullElse(alert.remote(), alert))
                : new Offer.Refused(alert.label(), alert.participant(), Message.of("alertmanager.own"));
    }

    private Stream<Offer> endings(List<Alert> alerts) {
        return alerts.stream()
                .flatMap(SilenceButtons::silencesOf)
                .distinct()
                .map(silence -> actions.offer(SilenceActions.End.class, silence));
    }

    private void askHowLong(RowAction.Chosen<Alert> chosen) {
        ActionSheets sheets = new ActionSheets(context);
        String title = texts.get("alertmanager.action.create");
        sheets.fetch(
                title,
                () -> new Preview(chosen.withLeftOut(chosen.rows().stream().map(this::offer)), hits(chosen.rows())),
                preview -> {
                    Form form = new Form(texts);
                    Input<ComboBox<Duration>> length = form.choice(
                            "alerts.silence.for",
                            AlertButtons.SILENCES,
                            AlertButtons.SILENCES.get(1),
                            texts.formats()::duration);
                    Input<TextField> note =
                            form.text("field.alerts.note", "").required().hint(texts.get("alertmanager.silence.hint"));
                    sheets.edit(
                            title,
                            form,
                            Sheet.Size.NARROW,
                            () -> WritePlan.of(
                                            new SilenceActions.Create(
                                                    length.control().getValue(),
                                                    context.backend().withoutSecrets(note.text()),
                                                    context.backend().user()),
                                            preview.offers())
                                    .withNotes(preview.hits()));
                });
    }

    private record Preview(List<Offer> offers, List<Shown> hits) {}

    private List<Shown> hits(List<Alert> alerts) {
        List<ForeignAlert> targets = remotes(alerts).toList();
        return reach(alerts, other -> targets.stream().anyMatch(target -> target.covers(other)), "alertmanager.hits");
    }

    private WritePlan ending(RowAction.Chosen<Alert> chosen) {
        Set<String> ended = chosen.rows().stream()
                .flatMap(SilenceButtons::silencesOf)
                .map(Silence::key)
                .collect(Collectors.toSet());
        Predicate<ForeignAlert> freed = other -> !other.silences().isEmpty()
                && other.silences().stream().allMatch(silence -> ended.contains(silence.key()));
        return WritePlan.of(new SilenceActions.End(), chosen.withLeftOut(endings(chosen.rows())))
                .withNotes(reach(chosen.rows(), freed, "alertmanager.frees"));
    }

    /** From the whole fleet, since a silence knows no scope. Those that were not chosen come first. */
    private List<Shown> reach(List<Alert> alerts, Predicate<ForeignAlert> reached, String countKey) {
        Fleet fleet = context.backend().fleets().latest();
        Set<String> chosen = remotes(alerts).map(ForeignAlert::key).collect(Collectors.toSet());
        List<ForeignAlert> all = fleet.foreignAlerts().stream()
                .filter(reached)
                .sorted(Comparator.comparing(alert -> chosen.contains(alert.key())))
                .toList();
        List<Shown> lines = new ArrayList<>(List.of(Shown.text(texts.get(countKey, all.size()))));
        remotes(alerts)
                .map(ForeignAlert::source)
                .distinct()
                .filter(name ->
                        fleet.source(name).filter(ForeignAlert::listsAll).isEmpty())
                .forEach(name -> lines.add(Shown.marked(Mark.WARNING, texts.get("alertmanager.incomplete", name))));
        all.stream()
                .limit(LISTED)
                .map(alert -> chosen.contains(alert.key())
                        ? Shown.text(alert.label())
                        : Shown.marked(Mark.WARNING, texts.get("alertmanager.notChosen", alert.label())))
                .forEach(lines::add);
        if (all.size() > LISTED) {
            lines.add(Shown.text(texts.get("detail.more", all.size() - LISTED)));
        }
        return lines;
    }

    private static Stream<ForeignAlert> remotes(List<Alert> alerts) {
        return alerts.stream().flatMap(alert -> Stream.ofNullable(alert.remote()));
    }
}
