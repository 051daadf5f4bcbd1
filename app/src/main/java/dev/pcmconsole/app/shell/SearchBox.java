package dev.pcmconsole.app.shell;

import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.fleet.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.css.PseudoClass;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import javafx.stage.PopupWindow;
import org.jspecify.annotations.Nullable;

/** The field that finds rows and commands, with the list of what it found. It is empty whenever it is entered. */
final class SearchBox extends StackPane {
    private static final double WIDTH = 360;
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

    private record Found(String typed, List<Search.Hit> hits) {}

    private final TextField field = Styled.as(new TextField(), "filter", "search");
    private final ViewContext context;
    private final Supplier<List<Command>> commands;
    private final LatestJob<Found> searching;
    private final VBox list = Styled.as(new VBox(), "completions", "search-hits");
    private final List<ShownNode> lines = new ArrayList<>();
    private @Nullable Popup popup;
    private @Nullable Node focusBefore;
    private List<Search.Hit> hits = List.of();
    private int chosen;

    SearchBox(ViewContext context, Supplier<List<Command>> commands) {
        this.context = context;
        this.commands = commands;
        searching = new LatestJob<>(context.background(), this::show);
        field.setPromptText(context.texts().get("shell.search"));
        field.setAccessibleText(field.getPromptText());
        Label shortcut = Styled.label(Command.SEARCH.getDisplayText().replace('+', ' '), "muted", "shortcut");
        shortcut.setMouseTransparent(true);
        setAlignment(shortcut, Pos.CENTER_RIGHT);
        setPrefWidth(WIDTH);
        setMinWidth(WIDTH / 2);
        getChildren().addAll(field, shortcut);

        field.textProperty().addListener((property, old, typed) -> search(typed));
        field.focusedProperty().addListener((property, old, focused) -> field.clear());
        field.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
    }

    void focus() {
        field.clear();
        if (getScene().getFocusOwner() != field) {
            focusBefore = getScene().getFocusOwner();
            field.requestFocus();
        }
    }

    private void search(String typed) {
        if (typed.isBlank()) {
            hits = List.of();
            Optional.ofNullable(popup).ifPresent(Popup::hide);
            return;
        }
        List<Command> known = commands.get();
        searching.submit(() -> new Found(
                typed, Search.find(typed, known, context.backend().fleets().latest(), context.texts())));
    }

    private void show(Found found) {
        if (!found.typed().equals(field.getText()) || getScene() == null) {
            return;
        }
        hits = found.hits();
        List<Shown> labels = hits.isEmpty()
                ? List.of(
                        Shown.text(context.texts()
                                .get("shell.search.nothing", found.typed().strip())),
                        Shown.NOTHING.withAside(context.texts().get("shell.search.finds")))
                : hits.stream().map(Search.Hit::label).toList();
        Styled.resize(list, lines, labels.size(), this::newLine);
        for (int i = 0; i < labels.size(); i++) {
            lines.get(i).set(labels.get(i));
        }
        choose(0);
        if (popup == null) {
            // Made on first use, to keep its classes off the start-up path.
            popup = new Popup();
            popup.getContent().add(list);
            popup.setHideOnEscape(false);
            popup.setAnchorLocation(PopupWindow.AnchorLocation.CONTENT_TOP_RIGHT);
        }
        Point2D corner = localToScreen(getWidth(), getHeight() + 2);
        popup.show(getScene().getWindow(), corner.getX(), corner.getY());
    }

    private void onKey(KeyEvent key) {
        switch (key.getCode()) {
            case UP -> choose(chosen - 1);
            case DOWN -> choose(chosen + 1);
            // Enter may come before the hits for the last letter do.
            case ENTER -> searching.afterwards(() -> go(chosen));
            case ESCAPE -> leave();
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void choose(int index) {
        chosen = Math.floorMod(index, Math.max(1, hits.size()));
        for (int i = 0; i < lines.size(); i++) {
            lines.get(i).pseudoClassStateChanged(CHOSEN, i == chosen && !hits.isEmpty());
        }
    }

    private void go(int index) {
        if (index >= hits.size()) {
            return;
        }
        Search.Hit hit = hits.get(index);
        Link link = hit.link();
        context.dialogs().ignoreRepeats();
        leave();
        if (link == null) {
            hit.command().run();
            return;
        }
        context.links().accept(link);
        if (link.key() == null) {
            // The hit counted the rows of the whole fleet. Back restores the scope.
            context.scope().set(Scope.ALL);
        }
    }

    private void leave() {
        field.clear();
        (focusBefore == null || focusBefore.getScene() == null ? getScene().getRoot() : focusBefore).requestFocus();
        focusBefore = null;
    }

    private ShownNode newLine() {
        ShownNode line = new ShownNode(null);
        line.setOnMouseClicked(click -> go(lines.indexOf(line)));
        return line;
    }
}
