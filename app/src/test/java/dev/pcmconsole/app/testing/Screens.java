package dev.pcmconsole.app.testing;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.control.Tooltip;
import javafx.scene.text.Text;
import javafx.stage.PopupWindow;
import javafx.stage.Stage;
import javafx.stage.Window;

/** Reads a window as an operator sees it: a popup or a dialog hides what is under it. Runs on the FX thread. */
public final class Screens {
    private Screens() {}

    static Stream<Node> find(Stage stage, String query) {
        boolean selector = query.startsWith(".") || query.startsWith("#");
        return front(stage).flatMap(root -> {
            Set<Node> selected = selector ? root.lookupAll(query) : Set.of();
            return visible(root)
                    .filter(node -> selected.contains(node)
                            || query.equals(node.getId())
                            || (node instanceof Labeled label && query.equals(label.getText()))
                            || (node instanceof Text && query.equals(node.getAccessibleText())))
                    // A button is meant before a title of the same words.
                    .sorted(Comparator.comparing(node -> !(node instanceof ButtonBase)));
        });
    }

    static String text(Stage stage) {
        return front(stage).map(Screens::text).collect(Collectors.joining("\n"));
    }

    public static String text(Node root) {
        return visible(root)
                .filter(Text.class::isInstance)
                .map(node -> node.getAccessibleText() == null && node.getParent() instanceof Labeled label
                        ? label.getText()
                        : Objects.requireNonNullElse(node.getAccessibleText(), ((Text) node).getText()))
                .filter(text -> text != null && !text.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    private static Stream<Node> front(Stage stage) {
        Parent root = stage.getScene().getRoot();
        List<Node> layers = root.getChildrenUnmodifiable();
        Stream<Node> popups = List.copyOf(Window.getWindows()).stream()
                .filter(window -> window instanceof PopupWindow && !(window instanceof Tooltip))
                .map(window -> window.getScene().getRoot());
        return Stream.concat(popups, Stream.of(layers.get(layers.size() - 1)));
    }

    private static Stream<Node> visible(Node node) {
        if (!node.isVisible()) {
            return Stream.empty();
        }
        List<Node> children = node instanceof Parent parent ? parent.getChildrenUnmodifiable() : List.of();
        return Stream.concat(Stream.of(node), children.stream().flatMap(Screens::visible));
    }
}
