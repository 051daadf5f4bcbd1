package dev.pcmconsole.app.kit.ui;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.text.Printable;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The frame of a dialog: a title, a body, and a row with a note and buttons. */
public final class Sheet extends VBox {
    public enum Size {
        NARROW,
        WIDE,
        /** Nearly the whole window, for an editor or a log. */
        FULL
    }

    private final Label title = Styled.label("", "sheet-title");
    private final ShownNode note = Styled.grow(new ShownNode(null).wrapping());
    private final HBox footer = Styled.as(new HBox(note), "sheet-footer");
    private Runnable onEscape = () -> {};

    /** A body that may be taller than the window should scroll. */
    public Sheet(String heading, Node body, Size size) {
        getStyleClass().addAll("panel", "sheet", Names.of(size));
        setAccessibleRole(AccessibleRole.DIALOG);
        setTitle(heading);
        title.setWrapText(true);
        title.setMinHeight(USE_PREF_SIZE);
        footer.setMinHeight(USE_PREF_SIZE);
        setMinHeight(0);
        setMaxHeight(size == Size.FULL ? Double.MAX_VALUE : USE_PREF_SIZE);
        VBox.setVgrow(body, Priority.ALWAYS);
        getChildren().addAll(title, body, footer);
        addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                onEscape.run();
                key.consume();
            }
        });
    }

    public void setTitle(String heading) {
        title.setText(Printable.line(heading));
        setAccessibleText(title.getText());
    }

    public void setNote(Shown text) {
        note.set(text);
    }

    public void setOnEscape(Runnable action) {
        onEscape = action;
    }

    /**
     * Adds the button that ends or removes something. Enter never presses it, not even while it has the focus, and shows
     * the hint instead.
     */
    public Button destructiveButton(String label, Runnable action, String enterHint) {
        Button button = button(label, action, "danger");
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER && (key.getTarget() == button || key.getTarget() instanceof TextField)) {
                setNote(Shown.marked(Mark.WARNING, enterHint));
                key.consume();
            }
        });
        return button;
    }

    /** Adds a button at the right. The style class {@code accent} makes it stand out. */
    public Button button(String label, Runnable action, String... styleClasses) {
        Button button = Styled.button(label, action, styleClasses);
        footer.getChildren().add(button);
        return button;
    }

    /** Adds a button at the left, before the note. */
    public void firstButton(String label, Runnable action) {
        footer.getChildren().add(0, Styled.rigid(Styled.button(label, action)));
    }
}
