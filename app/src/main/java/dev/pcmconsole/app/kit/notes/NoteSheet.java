package dev.pcmconsole.app.kit.notes;

import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.FormSheet;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.ui.Background;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.note.Note;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.control.TextInputControl;

/** A form whose note goes to the history. It closes only once the note is stored, so a refusal loses nothing. */
public final class NoteSheet {
    private final ViewContext context;
    private final Form form;
    private final FormSheet sheet;

    public NoteSheet(String title, Form form, ViewContext context) {
        this.context = context;
        this.form = form;
        sheet = new FormSheet(title, form, Sheet.Size.NARROW, context);
    }

    /** Holds a field to the length of a note, and warns if what is written will not be kept. */
    public static <N extends TextInputControl> Input<N> limited(Input<N> field, ViewContext context) {
        return field.check(() -> Note.fits(field.text())
                        ? Optional.empty()
                        : Optional.of(Message.of("notes.tooLong", Note.LONGEST)))
                .warn(context.backend().past()::problem)
                .hint(context.texts().get("notes.hint", context.backend().user(), Note.LONGEST));
    }

    /** {@code write} is asked on the FX thread for the work to do off it, which says why it failed if it did. */
    public void open(String label, Supplier<Background.Question<Optional<Message>>> write) {
        sheet.button(label, () -> send(write.get()), "accent").disableProperty().bind(form.disableProperty());
        sheet.open();
    }

    private void send(Background.Question<Optional<Message>> write) {
        form.setDisable(true);
        context.background().ask(write, failure -> failure.ifPresentOrElse(this::failed, sheet::close), this::failed);
    }

    private void failed(Message reason) {
        Shown words = Shown.marked(Mark.BAD, context.texts().get("notes.notSaved", reason));
        form.setDisable(false);
        form.firstControl().requestFocus();
        sheet.setNote(words);
        if (form.getScene() == null) {
            context.notices().accept(words);
        }
    }
}
