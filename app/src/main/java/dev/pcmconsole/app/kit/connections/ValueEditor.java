package dev.pcmconsole.app.kit.connections;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.Observable;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Several controls that together edit the value of one key, such as a list. Whatever is typed into them is plain text. */
abstract class ValueEditor extends VBox {
    final Texts texts;
    private final IntegerProperty edits = new SimpleIntegerProperty();

    ValueEditor(Texts texts) {
        this.texts = texts;
        getStyleClass().add("value-editor");
    }

    /** The value as the configuration writes it, or the empty text for none. */
    abstract String yaml();

    /** What is wrong or missing, in the words of these controls. */
    Optional<Message> mistake() {
        return Optional.empty();
    }

    /** Something doubtful that can still be saved. */
    Optional<Message> doubt() {
        return Optional.empty();
    }

    Observable edits() {
        return edits;
    }

    @Override
    public void requestFocus() {
        focusFirst(this);
    }

    final TextField field(String initial, String label) {
        TextField field = new TextField(initial);
        field.setPromptText(label);
        field.setAccessibleText(label);
        field.setPrefColumnCount(8);
        HBox.setHgrow(field, Priority.ALWAYS);
        watch(field.textProperty());
        return field;
    }

    final <T> ComboBox<T> choice(List<T> items, T initial, Function<T, String> words, String label) {
        ComboBox<T> box = Styled.rigid(new ComboBox<>(FXCollections.observableArrayList(items)));
        box.setConverter(Styled.labels(box, words));
        box.setValue(initial);
        box.setAccessibleText(label);
        watch(box.valueProperty());
        return box;
    }

    final <E extends ValueEditor> E nested(E editor) {
        watch(((ValueEditor) editor).edits);
        return editor;
    }

    /** Lays out rows that can be removed, over a button that adds one. The list that it returns follows the changes. */
    final <R> List<R> rows(List<R> initial, Supplier<R> blank, Function<R, Node> nodeOf, String addLabel) {
        List<R> rows = new ArrayList<>();
        Button add = Styled.button(addLabel, () -> {}, "small");
        getChildren().add(add);
        initial.forEach(row -> append(rows, row, nodeOf.apply(row), add));
        add.setOnAction(event -> {
            R row = blank.get();
            Node node = nodeOf.apply(row);
            append(rows, row, node, add);
            edited();
            focusFirst(node);
        });
        return rows;
    }

    static String typed(TextField field) {
        return field.getText().strip();
    }

    private <R> void append(List<R> rows, R row, Node node, Button add) {
        HBox line = Styled.as(new HBox(node), "value-row");
        HBox.setHgrow(node, Priority.ALWAYS);
        line.getChildren().add(Styled.iconButton(Feather.X, texts.get("connections.removeRow"), () -> {
            add.requestFocus();
            rows.remove(row);
            getChildren().remove(line);
            edited();
        }));
        rows.add(row);
        getChildren().add(getChildren().indexOf(add), line);
    }

    private void watch(ObservableValue<?> value) {
        value.addListener((property, old, now) -> edited());
    }

    private void edited() {
        edits.set(edits.get() + 1);
    }

    private static boolean focusFirst(Node node) {
        if (node instanceof Control && node.isVisible()) {
            node.requestFocus();
            return true;
        }
        return node instanceof Pane pane
                && pane.isVisible()
                && pane.getChildren().stream().anyMatch(ValueEditor::focusFirst);
    }
}
