package dev.pcmconsole.app.kit.filter;

import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.query.Completion;
import dev.pcmconsole.model.query.Schema;
import java.util.List;
import java.util.function.Function;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/**
 * The field in which a filter is typed. It offers completions as the operator types, or on Down, and never for a filter
 * that a link put in. None is chosen at first, so Enter still takes the text as it stands.
 */
public final class FilterField<R extends Row> extends TextField {
    private record Answer(String query, List<Completion> completions) {}

    private final Schema<R> schema;
    private final Function<ScopedFleet, List<R>> rows;
    private final ViewContext context;
    private final LatestJob<Answer> latest;
    private @Nullable CompletionList list;
    private @Nullable ScopedFleet fleet;
    private boolean wanted;
    private boolean takesFirst;
    private String answered = "";

    /** {@code rows} gives those whose values are offered. It is called off the FX thread. */
    public FilterField(Schema<R> schema, Function<ScopedFleet, List<R>> rows, ViewContext context) {
        this.schema = schema;
        this.rows = rows;
        this.context = context;
        latest = new LatestJob<>(context.background(), this::receive);
        getStyleClass().add("filter");
        addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
        addEventFilter(MouseEvent.MOUSE_PRESSED, press -> dismiss());
        focusedProperty().addListener((property, old, now) -> dismiss());
        sceneProperty().addListener((property, old, now) -> dismiss());
    }

    public void show(ScopedFleet next) {
        fleet = next;
    }

    /** Typing, deleting and pasting come through here, and {@code setText} does not. */
    @Override
    public void replaceText(int start, int end, String text) {
        super.replaceText(start, end, text);
        int caret = getCaretPosition();
        if (caret > 0 && !Character.isWhitespace(getText().charAt(caret - 1))) {
            complete();
        } else {
            dismiss();
        }
    }

    private void complete() {
        String query = getText();
        int caret = getCaretPosition();
        ScopedFleet current = fleet;
        wanted = true;
        takesFirst = false;
        latest.submit(() -> new Answer(
                query, Completion.at(query, caret, schema, () -> current == null ? List.of() : rows.apply(current))));
    }

    private void receive(Answer answer) {
        if (!wanted || !answer.query().equals(getText())) {
            return;
        }
        if (answer.completions().isEmpty() || getScene() == null) {
            dismiss();
            return;
        }
        if (takesFirst) {
            accept(answer.completions().get(0));
            return;
        }
        answered = answer.query();
        if (list == null) {
            list = new CompletionList(schema, context.texts(), this::accept);
        }
        list.show(this, answer.completions());
    }

    private void onKey(KeyEvent key) {
        KeyCode code = key.getCode();
        CompletionList shown = list != null && list.isShowing() ? list : null;
        if (shown == null && code == KeyCode.DOWN) {
            complete();
        } else if (shown == null) {
            wanted &= code != KeyCode.ENTER && code != KeyCode.ESCAPE;
            return;
        } else if (code == KeyCode.DOWN || code == KeyCode.UP) {
            shown.step(code == KeyCode.DOWN);
        } else if (code == KeyCode.ESCAPE) {
            dismiss();
        } else if ((code == KeyCode.TAB && !key.isShiftDown()) || (code == KeyCode.ENTER && shown.hasChoice())) {
            take(shown);
        } else {
            if (code == KeyCode.ENTER || code.isNavigationKey()) {
                dismiss();
            }
            return;
        }
        key.consume();
    }

    /** The list may be a key or two behind the text, and an older completion would undo those keys. */
    private void take(CompletionList shown) {
        if (getText().equals(answered)) {
            accept(shown.choiceOrFirst());
        } else {
            takesFirst = true;
        }
    }

    private void accept(Completion completion) {
        dismiss();
        setText(completion.query());
        positionCaret(completion.caret());
        if (completion.isName()) {
            complete();
        }
    }

    private void dismiss() {
        wanted = false;
        if (list != null) {
            list.hide();
        }
    }
}
