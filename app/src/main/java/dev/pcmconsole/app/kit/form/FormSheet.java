package dev.pcmconsole.app.kit.form;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;

/** A form in a dialog. What was typed is never thrown away by a single key. */
public final class FormSheet {
    private final ViewContext context;
    private final Form form;
    private final Sheet sheet;
    private final Button discard;
    private boolean warned;

    public FormSheet(String title, Form form, Sheet.Size size, ViewContext context) {
        this.context = context;
        this.form = form;
        ScrollPane scroll = Styled.scrolling(form);
        scroll.setFitToHeight(size == Sheet.Size.FULL);
        sheet = new Sheet(title, scroll, size);
        discard = sheet.button(context.texts().get("form.discard"), this::close);
        sheet.setOnEscape(this::escape);
    }

    /** Adds a button that acts only once the form is in order. */
    public Button button(String label, Runnable action, String... styleClasses) {
        return sheet.button(
                label,
                () -> {
                    boolean complete = form.complete();
                    sheet.setNote(
                            complete
                                    ? Shown.NOTHING
                                    : Shown.marked(Mark.BAD, context.texts().get("form.incomplete")));
                    if (complete) {
                        action.run();
                    }
                },
                styleClasses);
    }

    public void setNote(Shown note) {
        sheet.setNote(note);
    }

    public void open() {
        context.dialogs().open(sheet, form.firstControl());
    }

    public void close() {
        context.dialogs().close(sheet);
    }

    private void escape() {
        if (warned || !form.edited()) {
            close();
            return;
        }
        warned = true;
        sheet.setNote(Shown.marked(Mark.WARNING, context.texts().get("form.escapeAgain")));
        discard.requestFocus();
    }
}
