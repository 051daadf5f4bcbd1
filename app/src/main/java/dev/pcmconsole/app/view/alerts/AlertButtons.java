package dev.pcmconsole.app.view.alerts;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.notes.NoteSheet;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.services.backend.Alerts;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;

/** Acknowledging and silencing. Neither touches a server, so both work in a read-only console. */
final class AlertButtons {
    static final List<Duration> SILENCES = Stream.of(15, 60, 4 * 60, 12 * 60, 24 * 60, 7 * 24 * 60)
            .map(Duration::ofMinutes)
            .toList();

    private final ViewContext context;
    private final Texts texts;
    private final Alerts handling;

    AlertButtons(ViewContext context) {
        this.context = context;
        texts = context.texts();
        handling = context.backend().alerts();
    }

    List<RowAction<Alert>> all() {
        return List.of(
                button("alerts.acknowledge", alert -> alert.handling().acknowledged() == null, this::askForNote)
                        .onKey("A"),
                button("alerts.silence", alert -> !alert.foreign(), this::askHowLong)
                        .onKey("S"),
                askedByKey("U", button("alerts.reopen", AlertButtons::handledHere, this::reopen)));
    }

    /** A silence that was made on an Alertmanager is ended there. */
    private static boolean handledHere(Alert alert) {
        return alert.handling().acknowledged() != null
                || (alert.handling().silenced()
                        && SilenceButtons.silencesOf(alert)
                                .filter(silence -> !silence.relayed())
                                .noneMatch(silence ->
                                        silence.until().equals(alert.handling().silencedUntil())));
    }

    private RowAction<Alert> button(String key, Predicate<Alert> relevant, Consumer<List<Alert>> start) {
        return new RowAction<>(
                texts.get(key), true, false, relevant.and(Alert::active), alert -> Optional.empty(), start);
    }

    /** The button acts at once. A key is too easily hit by mistake for that, so it names the alerts and asks. */
    private RowAction<Alert> askedByKey(String keys, RowAction<Alert> action) {
        return action.onKey(keys, chosen -> {
            List<Alert> alerts = chosen.rows();
            Label named = new Label(Printable.line(texts.get(
                    "keys.alerts", alerts.size(), alerts.get(0).finding().headline())));
            named.setWrapText(true);
            Sheet sheet = new Sheet(action.label(), named, Sheet.Size.NARROW);
            Runnable leave = () -> context.dialogs().close(sheet);
            sheet.setOnEscape(leave);
            sheet.button(texts.get("confirm.dismiss"), leave);
            Button go = sheet.button(
                    action.label(),
                    () -> {
                        leave.run();
                        action.start().accept(chosen);
                    },
                    "accent");
            // This changes nothing on a cluster and is undone in one step, so its button may have the focus.
            context.dialogs().open(sheet, go);
        });
    }

    private void askForNote(List<Alert> alerts) {
        Form form = new Form(texts);
        Input<TextField> note = NoteSheet.limited(form.text("alerts.acknowledge.note", ""), context);
        String title = texts.get(
                "alerts.acknowledge.title",
                alerts.size(),
                alerts.get(0).finding().headline());
        new NoteSheet(title, form, context).open(texts.get("alerts.acknowledge.do"), () -> {
            String words = context.backend().withoutSecrets(note.text());
            return () -> {
                handling.acknowledge(alerts, words);
                return Optional.empty();
            };
        });
    }

    private void askHowLong(List<Alert> alerts) {
        Form form = new Form(texts);
        Input<ComboBox<Duration>> length =
                form.choice("alerts.silence.for", SILENCES, SILENCES.get(1), texts.formats()::duration);
        Input<TextField> note = NoteSheet.limited(
                form.text("field.alerts.note", alerts.get(0).handling().note()).required(), context);
        String title = texts.get(
                "alerts.silence.title", alerts.size(), alerts.get(0).finding().headline());
        new NoteSheet(title, form, context).open(texts.get("alerts.silence.do"), () -> {
            Duration time = length.control().getValue();
            String words = context.backend().withoutSecrets(note.text());
            return () -> {
                handling.silence(alerts, time, words);
                return Optional.empty();
            };
        });
    }

    private void reopen(List<Alert> alerts) {
        context.background()
                .ask(
                        () -> {
                            handling.reopen(alerts);
                            return true;
                        },
                        done -> {},
                        reason -> context.notices().accept(Shown.marked(Mark.BAD, texts.get(reason))));
    }
}
