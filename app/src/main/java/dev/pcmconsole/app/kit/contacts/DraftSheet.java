package dev.pcmconsole.app.kit.contacts;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.FormSheet;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.note.Contact;
import dev.pcmconsole.model.note.Mail;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.system.MailProgram;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;

/** Shows the ready messages about a row, to change and then copy or mail. */
public final class DraftSheet {
    /** Makes them, off the FX thread. */
    public interface Writer<R> {
        List<Draft> draft(R row, Fleet fleet, Drafts drafts);
    }

    private final ViewContext context;
    private final Texts texts;
    private final ComboBox<Draft> choice;
    private final TextField subject;
    private final TextArea body;
    private final FormSheet sheet;

    /** What was typed for each reader, which a look at another's message must not lose. */
    private final Map<Draft, Mail> edited = new HashMap<>();

    private DraftSheet(List<Draft> drafts, ViewContext context) {
        this.context = context;
        texts = context.texts();
        Draft first = drafts.get(0);
        Form form = new Form(texts);
        Input<ComboBox<Draft>> to = form.choice("contacts.to", drafts, first, this::reader);
        choice = to.control();
        to.hint(() -> choice.getValue().contact() == null
                ? texts.get("contacts.none", choice.getValue().party())
                : "");
        subject = new TextField(first.subject());
        form.add("contacts.subject", subject, subject.textProperty());
        body = form.prose("contacts.body", first.body(), 13).control();
        choice.valueProperty().addListener((property, old, now) -> {
            edited.put(old, mail(old));
            Mail next = edited.getOrDefault(now, new Mail(List.of(), now.subject(), now.body()));
            subject.setText(next.subject());
            body.setText(next.body());
        });
        sheet = new FormSheet(texts.get("contacts.title"), form, Sheet.Size.WIDE, context);
        sheet.button(texts.get("contacts.copy"), () -> {
            Styled.copy(body.getText());
            say(Mark.DONE, Message.of("contacts.copied"));
        });
        sheet.button(texts.get("contacts.mail"), this::openMail, "accent");
    }

    public static <R extends Row> RowAction<R> button(Predicate<R> relevant, Writer<R> writer, ViewContext context) {
        Backend backend = context.backend();
        Consumer<R> open = row -> context.background()
                .call(
                        () ->
                                writer
                                        .draft(row, backend.fleets().latest(), new Drafts(backend, context.texts()))
                                        .stream()
                                        .distinct()
                                        .sorted(Comparator.comparing(draft -> draft.contact() == null))
                                        .toList(),
                        drafts -> {
                            if (drafts.isEmpty()) {
                                context.notices()
                                        .accept(Shown.marked(
                                                Mark.WARNING, context.texts().get("contacts.nobody")));
                            } else {
                                new DraftSheet(drafts, context).sheet.open();
                            }
                        });
        return new RowAction<R>(
                        context.texts().get("contacts.button"),
                        false,
                        false,
                        relevant,
                        row -> Optional.empty(),
                        rows -> open.accept(rows.get(0)))
                .onKey("Shift+M");
    }

    private void openMail() {
        MailProgram program = MailProgram.ofThisMachine();
        Mail whole = mail(choice.getValue());
        boolean fits = program.takes(whole);
        if (!fits) {
            Styled.copy(whole.body());
        }
        context.background()
                .call(
                        () -> program.open(fits ? whole : new Mail(whole.to(), whole.subject(), "")),
                        failure -> failure.ifPresentOrElse(
                                reason -> say(Mark.BAD, reason),
                                () -> say(
                                        fits ? Mark.DONE : Mark.WARNING,
                                        fits ? Message.of("contacts.opened") : Message.of("contacts.paste"))));
    }

    private Mail mail(Draft draft) {
        Contact contact = draft.contact();
        return new Mail(contact == null ? List.of() : contact.emails(), subject.getText(), body.getText());
    }

    private String reader(Draft draft) {
        Contact contact = draft.contact();
        return contact == null
                ? draft.party()
                : Printable.line(Stream.concat(Stream.of(draft.party(), contact.name()), contact.emails().stream())
                        .distinct()
                        .collect(Collectors.joining(" · ")));
    }

    private void say(Mark mark, Message words) {
        sheet.setNote(Shown.marked(mark, texts.get(words)));
    }
}
