package dev.pcmconsole.app.kit.detail;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.Toggles;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.services.text.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The row of tabs of a detail pane, and what lies under it: the summary or one further tab. */
final class PaneTabs {
    final FlowPane buttons = Styled.as(new FlowPane(), "detail-tabs");
    final StackPane body = Styled.grow(Styled.as(new StackPane(), "detail-body"));
    final @Nullable Dock dock;

    private final Node summary;
    private final ToggleButton summaryTab;
    private final Map<DetailTab, ToggleButton> tabs = new LinkedHashMap<>();
    private boolean docked;
    private @Nullable DetailTab front;
    private @Nullable Row row;
    private @Nullable ScopedFleet fleet;

    PaneTabs(Node summary, List<DetailTab> further, Texts texts) {
        this.summary = summary;
        summaryTab = new ToggleButton(texts.get("detail.summary"));
        further.forEach(tab -> tabs.put(tab, new ToggleButton(tab.label())));
        dock = further.stream()
                .filter(DetailTab::docks)
                .findFirst()
                .map(tab -> new Dock(tab, texts, this::switchDock))
                .orElse(null);
        List<ToggleButton> all =
                Stream.concat(Stream.of(summaryTab), tabs.values().stream()).toList();
        Toggles.exclusive(all, this::update);
        buttons.getChildren().addAll(all);
        body.setPrefHeight(0);
    }

    void show(Row next, ScopedFleet current) {
        row = next;
        fleet = current;
        update();
    }

    /** A tab that reads a server stops until the next row is shown. */
    void stop() {
        fleet = null;
        update();
    }

    boolean docked() {
        return docked;
    }

    /** Brings a tab to the front, or goes back to the summary if it is there already. */
    void switchTo(DetailTab tab) {
        if (isDocked(tab)) {
            switchDock();
        } else {
            ToggleButton button = requireNonNull(tabs.get(tab));
            (button.isSelected() ? summaryTab : button).setSelected(true);
        }
    }

    void switchDock() {
        docked = !docked;
        update();
    }

    private boolean isDocked(DetailTab tab) {
        return docked && dock != null && dock.tab() == tab;
    }

    private void update() {
        Row shown = row;
        tabs.forEach((tab, button) -> {
            Styled.show(button, shown != null && tab.offers(shown) && !isDocked(tab));
            if (button.isSelected() && !button.isVisible()) {
                summaryTab.setSelected(true);
            }
        });
        DetailTab wanted = tabs.entrySet().stream()
                .filter(entry -> entry.getValue().isSelected() && fleet != null)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(null);
        if (front != null && front != wanted && !isDocked(front)) {
            front.hide();
        }
        front = wanted;
        Node content = wanted == null ? summary : wanted.node();
        if (!body.getChildren().equals(List.of(content))) {
            body.getChildren().setAll(content);
        }
        if (wanted != null && shown != null && fleet != null) {
            wanted.show(shown, fleet);
        }
        if (dock != null) {
            if (docked && shown != null && fleet != null) {
                dock.show(shown, fleet);
            } else {
                dock.hide();
            }
        }
    }
}
