package dev.pcmconsole.app.kit.ui;

import dev.pcmconsole.services.text.Printable;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Shorthands for building views in code. */
public final class Styled {

    private Styled() {}

    public static <N extends Node> N as(N node, String... styleClasses) {
        node.getStyleClass().addAll(styleClasses);
        return node;
    }

    public static Label label(String text, String... styleClasses) {
        return as(new Label(text), styleClasses);
    }

    /** Hides a node so that it also takes no room. */
    public static void show(Node node, boolean visible) {
        node.setVisible(visible);
        node.setManaged(visible);
    }

    public static Region spacer() {
        return grow(new Region());
    }

    /** Takes the spare room of its box, and may shrink to nothing. */
    public static <N extends Region> N grow(N node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        node.setMinSize(0, 0);
        return node;
    }

    /** Never gives up its width to its neighbours. */
    public static <N extends Region> N rigid(N node) {
        node.setMinWidth(Region.USE_PREF_SIZE);
        return node;
    }

    public static Button button(String label, Runnable action, String... styleClasses) {
        Button button = as(new Button(label), styleClasses);
        button.setMnemonicParsing(false);
        button.setOnAction(event -> action.run());
        return rigid(button);
    }

    public static Button iconButton(Feather icon, String description, Runnable action) {
        Button button = as(new Button(null, new FontIcon(icon)), "icon-button", "flat");
        button.setAccessibleText(description);
        tip(button, description);
        button.setOnAction(event -> action.run());
        return rigid(button);
    }

    /** Gives a node a tooltip, or none for an empty text. */
    public static <N extends Node> N tip(N node, String text) {
        LateTooltip.set(node, text);
        return node;
    }

    /** What a list that cannot be typed in shows for its items. */
    public static <T> StringConverter<T> labels(ComboBox<T> box, Function<T, String> label) {
        return new StringConverter<>() {
            @Override
            public String toString(@Nullable T item) {
                return item == null ? "" : Printable.line(label.apply(item));
            }

            @Override
            public T fromString(String typed) {
                return box.getValue();
            }
        };
    }

    public static MenuItem menuItem(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    public static ScrollPane scrolling(Node content) {
        ScrollPane pane = grow(new ScrollPane(content));
        // JavaFX keeps a picture of the content, and would paint all of it anew for every figure that changes.
        pane.skinProperty()
                .addListener(
                        (property, old, skin) -> pane.getChildrenUnmodifiable().forEach(part -> part.setCache(false)));
        pane.setFitToWidth(true);
        pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        return pane;
    }

    /** Grows or cuts a list of reused nodes, so that focus and scroll survive a refresh. */
    public static <N extends Node> void resize(Pane parent, List<N> nodes, int count, Supplier<N> maker) {
        while (nodes.size() < count) {
            N node = maker.get();
            nodes.add(node);
            parent.getChildren().add(node);
        }
        while (nodes.size() > count) {
            parent.getChildren().remove(nodes.remove(nodes.size() - 1));
        }
    }

    public static void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }
}
