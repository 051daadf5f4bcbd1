package dev.pcmconsole.app.kit.table;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.services.state.TableState;
import dev.pcmconsole.services.state.TableStateBuilder;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;

/** Builds a table's columns, fits them to its width, and remembers their order, widths and visibility. */
final class ColumnLayout<R extends Row> {
    private static final double SCROLL_BAR = 12;
    private static final double TIGHTEST = 0.85;
    /** A column up to this width holds one word or figure, and is never shrunk. */
    private static final double SNUG = 112;

    private final TableView<R> table;
    private final TableModel<R> model;
    private final Map<String, Column<R>> declared = new LinkedHashMap<>();
    private boolean adjusting;

    ColumnLayout(TableView<R> table, TableModel<R> model, ViewContext context) {
        this.table = table;
        this.model = model;
        model.columns().forEach(column -> declared.put(column.id(), column));
        declared.values().forEach(column -> table.getColumns().add(build(column, context)));
        arrange();
        showSort();
        // The model sorts in the background, so the table only reports which heading was clicked.
        table.setSortPolicy(sorted -> true);
        table.setOnSort(event -> readSort());
        table.getColumns().addListener((InvalidationListener) moved -> remember(state ->
                state.order(table.getColumns().stream().map(TableColumn::getId).toList())));
        table.widthProperty().addListener((property, old, now) -> fit());
    }

    List<Column<R>> visible() {
        return table.getVisibleLeafColumns().stream().map(this::declarationOf).toList();
    }

    void reset() {
        model.remember(state -> state.order(List.of()).shown(Map.of()).widths(Map.of()));
        table.getSortOrder().clear();
        arrange();
        fit();
    }

    private TableColumn<R, R> build(Column<R> column, ViewContext context) {
        TableColumn<R, R> built =
                new TableColumn<>(context.texts().field(model.spec().schema(), column.id()));
        built.setId(column.id());
        built.getStyleClass().add(column.numeric() ? "numeric" : "textual");
        built.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
        built.setCellFactory(same -> new ShownCell<>(column, context.seconds()));
        built.setPrefWidth(column.width());
        built.visibleProperty().addListener((property, old, shown) -> {
            remember(state -> state.shown(with(state.shown(), column.id(), shown)));
            fit();
        });
        built.widthProperty().addListener((property, old, width) -> {
            if (table.isPressed() || Math.abs(width.doubleValue() - built.getPrefWidth()) > 1) {
                remember(state -> state.widths(with(state.widths(), column.id(), width.doubleValue())));
            }
        });
        return built;
    }

    private void arrange() {
        TableState saved = model.saved();
        List<String> order = Stream.concat(saved.order().stream(), declared.keySet().stream())
                .toList();
        quietly(() -> {
            table.getColumns()
                    .setAll(table.getColumns().stream()
                            .sorted(Comparator.comparingInt(column -> order.indexOf(column.getId())))
                            .toList());
            table.getColumns()
                    .forEach(column -> column.setVisible(saved.shown()
                            .getOrDefault(column.getId(), declarationOf(column).visible())));
        });
    }

    /** Columns that were not sized by hand share the spare room, or shrink a little before the table scrolls. */
    private void fit() {
        Map<String, Double> pinned = model.saved().widths();
        double room = table.getWidth() - table.snappedLeftInset() - table.snappedRightInset() - SCROLL_BAR;
        double wanted = 0;
        for (Column<R> column : visible()) {
            Double width = pinned.get(column.id());
            room -= width == null ? 0 : width;
            wanted += width == null ? column.width() : 0;
        }
        double snug = room >= wanted
                ? 0
                : visible().stream()
                        .filter(column -> !pinned.containsKey(column.id()) && column.width() <= SNUG)
                        .mapToDouble(Column::width)
                        .sum();
        double scale = Math.max(TIGHTEST, (room - snug) / Math.max(1, wanted - snug));
        quietly(() -> table.getVisibleLeafColumns()
                .forEach(column -> column.setPrefWidth(pinned.getOrDefault(
                        column.getId(),
                        Math.floor(declarationOf(column).width()
                                * (declarationOf(column).width() <= SNUG ? Math.max(1, scale) : scale))))));
    }

    private void showSort() {
        TableModel.Sort sort = model.sort.get();
        table.getColumns().stream()
                .filter(column -> sort != null && column.getId().equals(sort.column()))
                .forEach(column -> {
                    column.setSortType(
                            sort.descending() ? TableColumn.SortType.DESCENDING : TableColumn.SortType.ASCENDING);
                    table.getSortOrder().add(column);
                });
    }

    private void readSort() {
        model.sort.set(table.getSortOrder().stream()
                .findFirst()
                .map(column ->
                        new TableModel.Sort(column.getId(), column.getSortType() == TableColumn.SortType.DESCENDING))
                .orElse(null));
    }

    private Column<R> declarationOf(TableColumn<R, ?> column) {
        return requireNonNull(declared.get(column.getId()));
    }

    private void remember(UnaryOperator<TableStateBuilder> edit) {
        if (!adjusting) {
            model.remember(edit);
        }
    }

    private void quietly(Runnable change) {
        boolean before = adjusting;
        adjusting = true;
        change.run();
        adjusting = before;
    }

    private static <V> Map<String, V> with(Map<String, V> map, String key, V value) {
        Map<String, V> next = new HashMap<>(map);
        next.put(key, value);
        return next;
    }
}
