package dev.pcmconsole.app.kit.connections;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.services.config.Suggestions;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** What was found on this machine. A click, Enter or Space takes one, and what could not be read is named below. */
final class SuggestionList extends VBox {
    private static final double ROW_HEIGHT = 46;
    private static final double FRAME = 8;
    /** Half a row shows that there are more. */
    private static final double MOST_ROWS = 3.5;

    private final ListView<Suggestions.Item> list;
    private final Consumer<Suggestions.Item> take;
    private final Texts texts;

    SuggestionList(Suggestions found, Suggestions.@Nullable Item taken, Consumer<Suggestions.Item> take, Texts texts) {
        this.take = take;
        this.texts = texts;
        list = Styled.as(new ListView<>(FXCollections.observableArrayList(found.items())), "suggestions");
        list.setAccessibleText(texts.get("connections.local"));
        list.setFixedCellSize(ROW_HEIGHT);
        list.setPrefHeight(
                FRAME + ROW_HEIGHT * Math.min(MOST_ROWS, found.items().size()));
        list.setMinHeight(USE_PREF_SIZE);
        list.setCellFactory(view -> new Entry());
        if (taken != null) {
            list.getSelectionModel().select(taken);
            list.scrollTo(taken);
        }
        list.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER || key.getCode() == KeyCode.SPACE) {
                key.consume();
                Optional.ofNullable(list.getFocusModel().getFocusedItem()).ifPresent(take);
            }
        });
        Styled.show(list, !found.items().isEmpty());
        getStyleClass().add("value-editor");
        getChildren().add(list);
        found.problems().forEach(problem -> {
            Label line = Styled.label(Printable.line(texts.get(problem)), "passed-over");
            line.setWrapText(true);
            line.setMinHeight(USE_PREF_SIZE);
            getChildren().add(line);
        });
    }

    @Override
    public void requestFocus() {
        list.requestFocus();
    }

    private final class Entry extends ListCell<Suggestions.Item> {
        Entry() {
            // The cell then takes the list's width, and a long path is shortened.
            setPrefWidth(0);
            setOnMouseClicked(click -> {
                if (click.getButton() == MouseButton.PRIMARY && !isEmpty()) {
                    take.accept(getItem());
                }
            });
        }

        @Override
        protected void updateItem(Suggestions.@Nullable Item item, boolean empty) {
            super.updateItem(item, empty);
            if (item == null) {
                setGraphic(null);
                return;
            }
            Label title = Styled.label(Printable.line(item.title()), "suggestion-name");
            Label place = Styled.label(Printable.line(texts.get(item.place())), "muted");
            title.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
            place.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
            String type = ConnectionForm.typeLabel(item.draft().text("type"), texts);
            HBox heading = Styled.as(
                    new HBox(title, Styled.rigid(Styled.label(type, "muted")), Styled.spacer()), "value-row", "pair");
            String configured = item.configuredAs();
            if (configured != null) {
                heading.getChildren()
                        .add(Styled.label(
                                Printable.line(texts.get("connections.configuredAs", configured)), "configured"));
            }
            setGraphic(new VBox(heading, place));
            setAccessibleText(title.getText() + ", " + type + ", " + place.getText());
        }
    }
}
