package dev.pcmconsole.app.kit.form;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import javafx.event.EventTarget;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** A form in a dialog. Enter presses its main button, and what was typed is never thrown away by a single key. */
public final class FormSheet {
    private final ViewContext context;
    private final Form form;
    private final Sheet sheet;
    private final Button discard;
    private @Nullable Button main;
    private boolean warned;

    public FormSheet(String title, Form form, Sheet.Size size, ViewContext context) {
        this.context = context;
        this.form = form;
        ScrollPane scroll = Styled.scrolling(form);
        scroll.setFitToHeight(size == Sheet.Size.FULL);
        sheet = new Sheet(title, scroll, size);
        discard = sheet.button(context.texts().get("form.discard"), this::close);
        sheet.setOnEscape(this::escape);
        sheet.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (main != null
                    && key.getCode() == KeyCode.ENTER
                    && (key.isShortcutDown() || !usesEnter(key.getTarget()))) {
                key.consume();
                if (!form.isDisabled()) {
                    main.fire();
                }
            }
        });
    }

    /** Adds a button that acts only once the form is in order. The one with the class {@code accent} is the main one. */
    public Button button(String label, Runnable action, String... styleClasses) {
        Button button = sheet.button(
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
        if (button.getStyleClass().contains("accent")) {
            main = button;
        }
        return button;
    }

    /** Adds a button before the others, which helps to fill the form in. */
    public void sideButton(String label, Runnable action) {
        sheet.firstButton(label, action);
    }

    /** For a form in which nothing is typed that could be lost. */
    public void onlyShows() {
        discard.setText(context.texts().get("confirm.close"));
        warned = true;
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

    /** Whether Enter means something to this control: a press, a new line or a choice. */
    private static boolean usesEnter(EventTarget control) {
        return (control instanceof ButtonBase && !(control instanceof CheckBox))
                || control instanceof TextArea
                || control instanceof ListView
                || (control instanceof ComboBoxBase<?> box && box.isShowing());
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
