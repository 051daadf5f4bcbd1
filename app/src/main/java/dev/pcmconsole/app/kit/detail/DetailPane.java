package dev.pcmconsole.app.kit.detail;

import dev.pcmconsole.app.kit.ui.ActionBar;
import dev.pcmconsole.app.kit.ui.Offered;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.Toggles;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The pane beside a table: one row's name, state and actions, its summary, and further tabs. */
public final class DetailPane extends VBox {
    private final Label title = Styled.label("", "detail-title");
    private final ShownNode status = new ShownNode(null);
    private final ActionBar actions = new ActionBar();
    private final VBox callouts = Styled.as(new VBox(), "gapped");
    private final LineList lines;
    private final ScrollPane summary;
    private final ToggleButton summaryTab;
    private final Map<ToggleButton, DetailTab> tabs = new LinkedHashMap<>();
    private final StackPane body = Styled.grow(Styled.as(new StackPane(), "detail-body"));
    private List<Detail.Callout> shownCallouts = List.of();
    private @Nullable DetailTab front;
    private @Nullable Row row;
    private @Nullable ScopedFleet fleet;

    public DetailPane(List<DetailTab> further, ViewContext context, Runnable close) {
        Texts texts = context.texts();
        lines = new LineList(context);
        summary = Styled.scrolling(Styled.as(new VBox(callouts, lines), "gapped"));
        summaryTab = new ToggleButton(texts.get("detail.summary"));
        further.forEach(tab -> tabs.put(new ToggleButton(tab.label()), tab));
        List<ToggleButton> buttons =
                Stream.concat(Stream.of(summaryTab), tabs.keySet().stream()).toList();
        Toggles.exclusive(buttons, this::showTab);
        FlowPane tabRow = Styled.as(new FlowPane(), "detail-tabs");
        tabRow.getChildren().addAll(buttons);
        title.setWrapText(true);
        title.setMaxWidth(Double.MAX_VALUE);
        HBox header = new HBox(Styled.grow(title), Styled.iconButton(Feather.X, texts.get("detail.close"), close));
        header.setMinHeight(USE_PREF_SIZE);
        Styled.show(callouts, false);
        body.setPrefHeight(0);
        getStyleClass().addAll("panel", "detail-pane");
        getChildren().addAll(header, status, actions, tabRow, body);
        // A tab that reads a server stops when its pane is closed, or its view is left.
        visibleProperty().addListener((property, old, now) -> onSight(now));
        sceneProperty().addListener((property, old, now) -> onSight(now != null));
    }

    public void show(Row next, ScopedFleet current, Detail detail, List<Offered> choices) {
        if (row == null || !row.key().equals(next.key())) {
            summary.setVvalue(0);
        }
        row = next;
        fleet = current;
        title.setText(Printable.line(detail.title()));
        status.set(detail.status());
        Styled.show(status, !detail.status().equals(Shown.NOTHING));
        actions.show(choices);
        if (!detail.callouts().equals(shownCallouts)) {
            shownCallouts = detail.callouts();
            callouts.getChildren()
                    .setAll(shownCallouts.stream().map(DetailPane::box).toList());
            Styled.show(callouts, !shownCallouts.isEmpty());
        }
        lines.show(detail.lines());
        tabs.forEach((button, tab) -> {
            Styled.show(button, tab.offers(next));
            if (button.isSelected() && !button.isVisible()) {
                summaryTab.setSelected(true);
            }
        });
        showTab();
    }

    private void onSight(boolean seen) {
        fleet = seen ? fleet : null;
        showTab();
    }

    private void showTab() {
        DetailTab wanted = tabs.entrySet().stream()
                .filter(entry -> entry.getKey().isSelected() && isVisible() && getScene() != null)
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
        if (front != null && front != wanted) {
            front.hide();
        }
        front = wanted;
        Node content = wanted == null ? summary : wanted.node();
        if (!body.getChildren().equals(List.of(content))) {
            body.getChildren().setAll(content);
        }
        if (wanted != null && row != null && fleet != null && wanted.offers(row)) {
            wanted.show(row, fleet);
        }
    }

    private static VBox box(Detail.Callout callout) {
        VBox box = Styled.as(new VBox(Styled.label(callout.heading(), "heading")), "callout");
        for (Label line : List.of(
                new Label(Printable.line(callout.text())), Styled.label(Printable.line(callout.note()), "muted"))) {
            line.setWrapText(true);
            line.setMinHeight(USE_PREF_SIZE);
            Styled.show(line, !line.getText().isEmpty());
            box.getChildren().add(line);
        }
        return box;
    }
}
