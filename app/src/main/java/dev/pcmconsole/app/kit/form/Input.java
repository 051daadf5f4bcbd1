package dev.pcmconsole.app.kit.form;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;

/** One labelled control of a form, with a hint under it that gives way to what is wrong. */
public final class Input<N extends Node> extends VBox {
    private static final PseudoClass DANGER = PseudoClass.getPseudoClass("danger");

    private final Form form;
    private final N control;
    private final Label note = Styled.label("", "field-note");
    private final List<Supplier<Optional<Message>>> checks = new ArrayList<>();
    private Supplier<Optional<Message>> warning = Optional::empty;
    private Supplier<String> hint = () -> "";
    private BooleanSupplier relevant = () -> true;
    private boolean touched;

    Input(Form form, String label, N control) {
        this.form = form;
        this.control = control;
        getStyleClass().add("field");
        Label caption = Styled.label(label, "field-label");
        caption.setLabelFor(control);
        Styled.show(caption, !(control instanceof CheckBox));
        control.setAccessibleText(label);
        note.setWrapText(true);
        note.setMinHeight(USE_PREF_SIZE);
        getChildren().addAll(caption, control, note);
    }

    public N control() {
        return control;
    }

    /** What was typed, without the space around it. Empty for a control that is not for text. */
    public String text() {
        return control instanceof TextInputControl input
                ? requireNonNullElse(input.getText(), "").strip()
                : "";
    }

    /** The same, but also for a control that is a pane of several fields. */
    String allText() {
        return control instanceof Pane pane
                ? pane.lookupAll(".text-field").stream()
                        .map(field -> ((TextInputControl) field).getText())
                        .collect(Collectors.joining("\n"))
                : text();
    }

    public Input<N> hint(String text) {
        return hint(() -> text);
    }

    public Input<N> hint(Supplier<String> text) {
        hint = text;
        return refreshed();
    }

    public Input<N> required() {
        return check(() -> isEmpty() ? Optional.of(Message.of("form.required")) : Optional.empty());
    }

    /** A problem that keeps the form from being sent. It is asked again after any change to any field. */
    public Input<N> check(Supplier<Optional<Message>> problem) {
        checks.add(problem);
        return refreshed();
    }

    /** Something doubtful that does not keep the form from being sent. */
    public Input<N> warn(Supplier<Optional<Message>> doubt) {
        warning = doubt;
        return refreshed();
    }

    /** Otherwise it is hidden, and not checked. */
    public Input<N> onlyWhen(BooleanSupplier condition) {
        relevant = condition;
        return refreshed();
    }

    void touch() {
        touched = true;
    }

    /**
     * Runs the checks, and returns whether they pass. An empty field shows no error until it has been typed in or the
     * form is sent.
     */
    boolean refresh(Texts texts) {
        Styled.show(this, relevant.getAsBoolean());
        if (!isVisible()) {
            return true;
        }
        Optional<Message> problem =
                checks.stream().map(Supplier::get).flatMap(Optional::stream).findFirst();
        Optional<Message> blame = problem.filter(any -> touched || !isEmpty());
        Optional<Message> doubt = blame.isPresent() ? Optional.empty() : warning.get();
        note.setText(Printable.line(blame.or(() -> doubt).map(texts::get).orElseGet(hint)));
        note.pseudoClassStateChanged(DANGER, blame.isPresent());
        note.pseudoClassStateChanged(PseudoClass.getPseudoClass("warning"), doubt.isPresent());
        Styled.show(note, !note.getText().isEmpty());
        control.pseudoClassStateChanged(DANGER, blame.isPresent());
        control.setAccessibleHelp(note.getText());
        return problem.isEmpty();
    }

    private boolean isEmpty() {
        return control instanceof ComboBox<?> choice
                ? choice.getValue() == null
                : control instanceof TextInputControl && text().isEmpty();
    }

    private Input<N> refreshed() {
        form.refreshIfShown();
        return this;
    }
}
