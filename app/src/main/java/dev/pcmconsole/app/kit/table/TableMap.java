package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.group.Grouping;
import dev.pcmconsole.app.kit.map.MapContent;
import dev.pcmconsole.app.kit.map.MapPanel;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.Toggles;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/**
 * A map of a table's rows, which can stand in the table's place. The table stays behind it and keeps the keyboard, so its
 * filter, selection, menu and keys all apply. Only the arrows are the map's.
 */
final class TableMap<R extends Row> {
    private static final PseudoClass FOCUSED = PseudoClass.getPseudoClass("keyboard");

    private record Picture(MapContent content, EmptyState.@Nullable Words whyEmpty) {}

    private final TableModel<R> model;
    private final RowTable<R> table;
    private final Texts texts;
    private final MapSpec<R> spec;
    private final MapPanel panel;
    private final ToggleButton asTable;
    private final ToggleButton asMap;
    private final LatestJob<Picture> pictures;
    private @Nullable Grouping<R> setAside;
    private boolean revealing;

    /** {@code holder} is the pane that the table fills. */
    TableMap(MapSpec<R> spec, TableModel<R> model, RowTable<R> table, StackPane holder, Pane toolbar) {
        this.spec = spec;
        this.model = model;
        this.table = table;
        texts = model.context().texts();
        panel = new MapPanel(TableWords.loading(texts), this::lines);
        pictures = new LatestJob<>(model.context().background(), this::show);
        asTable = chip(texts.get("gpus.tab.table"), "as-table");
        asMap = chip(texts.get("gpus.tab.map"), "as-map");
        Toggles.exclusive(List.of(asTable, asMap), this::switchOver);
        toolbar.getChildren().addAll(0, List.of(asTable, asMap, panel.packButton(texts)));
        panel.setVisible(false);
        holder.getChildren().add(panel);

        holder.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
        panel.map().setOnMousePressed(this::onPress);
        panel.map().setOnContextMenuRequested(event -> table.fireEvent(event.copyFor(table, table)));
        table.focusVisibleProperty().subscribe(focused -> panel.pseudoClassStateChanged(FOCUSED, focused));
        model.rows.addListener((property, old, rows) -> redraw());
        model.selection.addListener((property, old, now) -> {
            panel.setChosen(now.keys(), now.lead());
            panel.reveal(now.lead());
        });
        // Groups are the table's, so choosing one goes back to it.
        model.grouping.addListener((property, old, now) -> {
            if (now != null && asMap.isSelected()) {
                setAside = now;
                asTable.setSelected(true);
            }
        });
    }

    private static ToggleButton chip(String label, String id) {
        ToggleButton button = Styled.rigid(Styled.as(new ToggleButton(label), "chip"));
        button.setId(id);
        return button;
    }

    private void switchOver() {
        boolean mapped = asMap.isSelected();
        panel.setVisible(mapped);
        table.setOpacity(mapped ? 0 : 1);
        if (mapped) {
            // The rows of a closed group cannot be chosen, and the map shows them all.
            setAside = model.grouping.get();
            model.grouping.set(null);
            revealing = true;
            redraw();
        } else {
            model.grouping.set(setAside);
            panel.show(MapContent.EMPTY, TableWords.loading(texts));
        }
    }

    private void show(Picture picture) {
        panel.show(picture.content(), picture.whyEmpty());
        if (revealing) {
            revealing = false;
            panel.reveal(model.selection.get().lead());
        }
    }

    private void redraw() {
        Rows<R> rows = model.rows.get();
        if (rows != null && asMap.isSelected()) {
            pictures.submit(() -> new Picture(
                    spec.content(rows.list(), rows.fleet().whole()),
                    rows.list().isEmpty() ? TableWords.whyEmpty(model.spec(), rows, texts) : null));
        }
    }

    private List<Shown> lines(Row cell) {
        Rows<R> rows = model.rows.get();
        int index = rows.indexOf(cell.key());
        return index < 0
                ? List.of(Shown.text(cell.name()))
                : spec.readout(rows.list().get(index));
    }

    private void onKey(KeyEvent key) {
        if (panel.isVisible()) {
            panel.neighbour(model.selection.get().lead(), key).ifPresent(row -> {
                choose(row, key.isShiftDown(), false);
                key.consume();
            });
        }
    }

    private void onPress(MouseEvent press) {
        table.requestFocus();
        panel.rowAt(press)
                .filter(row -> !press.isSecondaryButtonDown()
                        || !model.selection.get().keys().contains(row.key()))
                .ifPresent(row -> choose(row, press.isShiftDown(), press.isShortcutDown()));
    }

    /** Shift adds one cell. A range would follow the table's order, and could take in rows that the map shows elsewhere. */
    private void choose(Row row, boolean adds, boolean toggles) {
        Selection selection = model.selection.get();
        String key = row.key();
        if (adds && selection.keys().contains(key)) {
            model.selection.set(new Selection(selection.keys(), key, key));
        } else {
            model.selection.set(adds || toggles ? selection.toggled(key, model.rows.get()) : Selection.of(key));
        }
        int index = model.rows.get().indexOf(key);
        if (index >= 0) {
            table.reveal(index);
        }
    }
}
