package dev.pcmconsole.app.kit.form;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.PasswordField;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A column of labelled fields that are checked while they are typed. A control's id is its label's key. */
public final class Form extends VBox {
    private final Texts texts;
    private final List<Input<?>> fields = new ArrayList<>();
    private List<String> typedWhenShown = List.of();
    private Runnable onEdit = () -> {};

    private boolean sendsOnlyChanges;

    public Form(Texts texts) {
        this.texts = texts;
        getStyleClass().add("form");
        sceneProperty().addListener((property, old, now) -> {
            typedWhenShown = typed();
            refreshIfShown();
        });
    }

    /** A field may then keep a masked text that it was filled with, since that is not sent. */
    public void sendOnlyChanges() {
        sendsOnlyChanges = true;
    }

    public Input<TextField> text(String key, @Nullable String initial) {
        TextField input = new TextField(requireNonNullElse(initial, ""));
        Input<TextField> field = add(key, input, input.textProperty());
        // A field that was filled from a row may hold a masked secret, and the server would get the mask in its place.
        return field.check(() -> field.text().contains(Masking.MASK)
                        && !(sendsOnlyChanges && input.getText().equals(initial))
                ? Optional.of(Message.of("form.masked", Masking.MASK))
                : Optional.empty());
    }

    public Input<PasswordField> secret(String key) {
        PasswordField input = new PasswordField();
        return add(key, input, input.textProperty());
    }

    /** Several lines in the fixed-width font. Tab moves on, as in any other field. */
    public Input<TextArea> code(String key, @Nullable String initial, int rows) {
        return lines(key, Styled.as(new TextArea(requireNonNullElse(initial, "")), "code"), rows);
    }

    /** Several lines of ordinary text, which wrap. */
    public Input<TextArea> prose(String key, String initial, int rows) {
        TextArea input = new TextArea(initial);
        input.setWrapText(true);
        return lines(key, input, rows);
    }

    private Input<TextArea> lines(String key, TextArea input, int rows) {
        input.setPrefRowCount(rows);
        input.addEventFilter(KeyEvent.KEY_PRESSED, press -> {
            if (press.getCode() == KeyCode.TAB && !press.isControlDown() && !press.isShiftDown()) {
                press.consume();
                input.fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, false, true, false, false));
            }
        });
        return add(key, input, input.textProperty());
    }

    /** Nothing is chosen unless {@code initial} is given. */
    public <T> Input<ComboBox<T>> choice(String key, List<T> items, @Nullable T initial, Function<T, String> label) {
        ComboBox<T> input = new ComboBox<>(FXCollections.observableArrayList(items));
        input.setConverter(Styled.labels(input, label));
        input.setValue(initial);
        input.setVisibleRowCount(14);
        input.setMaxWidth(Double.MAX_VALUE);
        return add(key, input, input.valueProperty());
    }

    public Input<CheckBox> flag(String key, boolean initial) {
        CheckBox input = new CheckBox(texts.get(key));
        input.setSelected(initial);
        return add(key, input, input.selectedProperty());
    }

    /** Any control, with what changes when it is used. */
    public <N extends Node> Input<N> add(String key, N control, Observable... changes) {
        return add(key, texts.find(key).orElseGet(() -> key.substring(key.lastIndexOf('.') + 1)), control, changes);
    }

    /** The same for a label that is in no bundle. */
    public <N extends Node> Input<N> add(String id, String label, N control, Observable... changes) {
        control.setId(id);
        Input<N> field = new Input<>(this, label, control);
        for (Observable change : changes) {
            change.addListener(changed -> {
                // JavaFX reports a change only once until the value is read again, so read it.
                if (changed instanceof ObservableValue<?> value) {
                    value.getValue();
                }
                field.touch();
                onEdit.run();
                refreshIfShown();
            });
        }
        fields.add(field);
        getChildren().add(field);
        return field;
    }

    /** Puts fields of this form side by side, where the first of them stood. */
    public void row(Input<?>... together) {
        int place = getChildren().indexOf(together[0]);
        HBox row = Styled.as(new HBox(together), "gapped");
        for (Input<?> field : together) {
            HBox.setHgrow(field, Priority.ALWAYS);
            field.setMinWidth(0);
            field.setPrefWidth(100);
        }
        row.visibleProperty()
                .bind(Bindings.createBooleanBinding(
                        () -> Stream.of(together).anyMatch(Node::isVisible),
                        Stream.of(together).map(Node::visibleProperty).toArray(Observable[]::new)));
        row.managedProperty().bind(row.visibleProperty());
        getChildren().add(place, row);
    }

    /** Runs after each change to a field, before the checks. */
    public void setOnEdit(Runnable listener) {
        onEdit = listener;
    }

    /** Checks again, after something has changed that is not a field. */
    public void refreshIfShown() {
        if (getScene() != null) {
            faulty();
        }
    }

    /** Shows every problem, and puts the focus on the first. Returns whether there is none. */
    public boolean complete() {
        fields.forEach(Input::touch);
        List<Input<?>> faulty = faulty();
        faulty.stream().findFirst().ifPresent(field -> {
            field.control().requestFocus();
            reveal(field);
        });
        return faulty.isEmpty();
    }

    /** A scroll pane follows the focus only when Tab moves it. */
    private void reveal(Input<?> field) {
        for (Node parent = getParent(); parent != null; parent = parent.getParent()) {
            if (parent instanceof ScrollPane pane) {
                pane.layout();
                double hidden = getHeight() - pane.getViewportBounds().getHeight();
                double top = sceneToLocal(field.localToScene(0, 0)).getY();
                pane.setVvalue(Math.min(1, top / Math.max(1, hidden)));
                return;
            }
        }
    }

    public Node firstControl() {
        return fields.stream()
                .map(Input::control)
                .filter(control -> !control.isDisabled())
                .map(Node.class::cast)
                .findFirst()
                .orElse(this);
    }

    /** Whether anything has been typed since the form was shown. */
    boolean edited() {
        return !typed().equals(typedWhenShown);
    }

    private List<String> typed() {
        return fields.stream().map(Input::allText).toList();
    }

    private List<Input<?>> faulty() {
        return fields.stream().filter(field -> !field.refresh(texts)).toList();
    }
}
