package dev.pcmconsole.app.kit.logs;

import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.log.LogLine;
import dev.pcmconsole.services.backend.Records.Log;
import dev.pcmconsole.services.text.Texts;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The one log viewer: follow, pause, find, wrap, colours, a choice of instance, and saving. */
public final class LogViewer extends VBox {
    private static final KeyCombination COPY = KeyCombination.valueOf("Shortcut+C");
    private static final double LINE_HEIGHT = 17;
    private static final double ONE_ROW_WIDTH = 680;

    private final LogModel model;
    private final Texts texts;
    private final ListView<LogLine> list = Styled.grow(Styled.as(new ListView<LogLine>(), "log-lines"));
    private final ToggleButton follow;
    private final ToggleButton wrap;
    private final LogFinder finder;
    private final HBox tools = Styled.as(new HBox(), "log-tools");

    public LogViewer(ViewContext context) {
        texts = context.texts();
        model = new LogModel(context);
        finder = new LogFinder(model.buffer, context, this::reveal);
        follow = toggle(Feather.CHEVRONS_DOWN, "logs.follow");
        wrap = toggle(Feather.CORNER_DOWN_LEFT, "logs.wrap");
        ToggleButton pause = toggle(Feather.PAUSE, "logs.pause");
        pause.selectedProperty().bindBidirectional(model.paused);
        Button save = Styled.iconButton(Feather.DOWNLOAD, texts.get("logs.save"), model::save);
        save.setId("logs.save");
        save.disableProperty().bind(model.chosen.isNull());
        tools.getChildren().addAll(chooser(), follow, pause, wrap, save);
        ShownNode state = new ShownNode(null).wrapping();
        state.setMinHeight(USE_PREF_SIZE);
        Styled.show(state, false);
        model.state.addListener((property, old, now) -> {
            state.set(now);
            Styled.show(state, !now.text().isEmpty());
        });
        setUpList(context);
        getStyleClass().add("log-viewer");
        HBox find = findRow();
        HBox top = Styled.as(new HBox(tools), "gapped");
        getChildren().addAll(top, find, state, list);
        // Where there is the width, the controls share one row and leave more of the height to the lines.
        widthProperty().map(width -> width.doubleValue() >= ONE_ROW_WIDTH).addListener((property, old, wide) -> {
            if (wide) {
                top.getChildren().add(find);
            } else {
                getChildren().add(1, find);
            }
        });
        Stream.of(tools, find).forEach(row -> {
            HBox.setHgrow(row, Priority.ALWAYS);
            row.setPrefWidth(ONE_ROW_WIDTH / 2);
        });
    }

    public void show(Row row) {
        model.show(row);
    }

    /** Stops reading, and lets the lines go. */
    public void close() {
        model.close();
    }

    void addTool(Node tool) {
        tools.getChildren().add(tool);
    }

    private void setUpList(ViewContext context) {
        list.setItems(model.buffer.lines);
        list.setPrefHeight(0);
        list.setAccessibleText(texts.get("logs.title"));
        list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        redraw();
        wrap.selectedProperty().addListener((property, old, now) -> redraw());
        follow.selectedProperty().addListener((property, old, now) -> keepUp());
        model.chosen.addListener((property, old, now) -> follow.setSelected(true));
        // Later, because the list has not yet counted the new lines and would stop at the old end.
        model.buffer.lines.addListener(
                (InvalidationListener) changed -> context.background().onFx(this::keepUp));
        list.addEventFilter(
                ScrollEvent.SCROLL, scroll -> follow.setSelected(follow.isSelected() && scroll.getDeltaY() <= 0));
        list.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> follow.setSelected(false));
        list.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (COPY.match(key)) {
                Styled.copy(list.getSelectionModel().getSelectedItems().stream()
                        .map(LogLine::text)
                        .collect(Collectors.joining("\n")));
            } else if (key.getCode().isNavigationKey()) {
                follow.setSelected(key.getCode() == KeyCode.END);
            }
        });
    }

    private void redraw() {
        list.setFixedCellSize(wrap.isSelected() ? USE_COMPUTED_SIZE : LINE_HEIGHT);
        list.setCellFactory(view -> new LogCell(view, finder.query, wrap.selectedProperty()));
        keepUp();
    }

    private void keepUp() {
        if (follow.isSelected() && !list.getItems().isEmpty()) {
            list.layout();
            // scrollTo works from the list's old length, and so misses the end.
            if (list.lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
                flow.setPosition(1);
            }
        }
    }

    private void reveal(int index) {
        follow.setSelected(false);
        list.getSelectionModel().clearAndSelect(index);
        list.scrollTo(Math.max(0, index - 3));
    }

    private Node chooser() {
        ComboBox<Log> box = new ComboBox<>(model.options);
        box.setId("logs.instance");
        box.setAccessibleText(texts.get("logs.instance"));
        box.setConverter(Styled.labels(box, option -> texts.get(option.choice().label())));
        box.valueProperty().bindBidirectional(model.chosen);
        box.disableProperty().bind(Bindings.isEmpty(model.options));
        box.setMaxWidth(Double.MAX_VALUE);
        return Styled.grow(box);
    }

    private HBox findRow() {
        TextField field = Styled.grow(new TextField());
        field.setId("logs.find");
        field.setPromptText(texts.get("logs.find"));
        field.setAccessibleText(field.getPromptText());
        finder.query.bind(field.textProperty());
        field.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                finder.step(key.isShiftDown() ? 1 : -1);
            }
        });
        Label count = Styled.rigid(Styled.label("", "muted"));
        count.textProperty().bind(finder.count);
        return Styled.as(
                new HBox(
                        field,
                        count,
                        Styled.iconButton(Feather.CHEVRON_UP, texts.get("logs.earlier"), () -> finder.step(-1)),
                        Styled.iconButton(Feather.CHEVRON_DOWN, texts.get("logs.later"), () -> finder.step(1))),
                "log-tools");
    }

    private ToggleButton toggle(Feather icon, String key) {
        ToggleButton button =
                Styled.rigid(Styled.as(new ToggleButton(null, new FontIcon(icon)), "chip", "icon-toggle"));
        button.setId(key);
        button.setAccessibleText(texts.get(key));
        Styled.tip(button, texts.get(key));
        return button;
    }
}
