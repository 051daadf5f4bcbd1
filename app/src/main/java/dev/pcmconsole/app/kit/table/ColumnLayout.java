package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.services.state.TableState;
import dev.pcmconsole.services.state.TableStateBuilder;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.MouseEvent;

/** Builds a table's columns, fits them to its width, and remembers their order, widths and visibility. */
final class ColumnLayout<R extends Row> {
    private static final double SCROLL_BAR = 12;

    private final TableView<Row> table;
    private final TableModel<R> model;
    private boolean adjusting;
    private ColumnSurvey survey = ColumnSurvey.NONE;

    // The room for which the columns were last chosen, and the window's width at that time.
    private double chosenFor;
    private double windowWidth;

    ColumnLayout(TableView<Row> table, TableModel<R> model, ViewContext context) {
        this.table = table;
        this.model = model;
        table.getColumns()
                .setAll(model.columns().stream()
                        .map(column -> build(column, context))
                        .toList());
        arrange();
        showSort();
        // The model sorts in the background, so the table only reports which heading was clicked.
        table.setSortPolicy(sorted -> true);
        table.setOnSort(event -> readSort());
        table.getColumns().addListener((InvalidationListener) moved -> remember(state ->
                state.order(table.getColumns().stream().map(TableColumn::getId).toList())));
        table.widthProperty().addListener((property, old, now) -> fit());
        // A column that was dragged wider pushes others out, once it is let go.
        table.addEventFilter(MouseEvent.MOUSE_RELEASED, release -> fit());
        model.sort.addListener((property, old, now) -> fit());
        model.selection.addListener((property, old, now) -> {
            if (now.lead() == null) {
                fit();
            }
        });
        model.rows.addListener((property, old, rows) -> {
            if (!rows.survey().equals(survey)) {
                survey = rows.survey();
                fit();
            }
        });
    }

    /** The columns that are not hidden, from left to right, with those that have no room just now. */
    List<Column<R>> wanted() {
        return fitting().wanted();
    }

    /** The operator's own choice. A column that is switched on this way never gives way. */
    void show(String id, boolean shown) {
        model.remember(state -> state.shown(with(state.shown(), id, shown)));
        fit();
    }

    /** Fills the table with columns again, once a filter is finished. */
    void useAllRoom() {
        chosenFor = 0;
        fit();
    }

    void reset() {
        model.remember(state -> state.order(List.of()).shown(Map.of()).widths(Map.of()));
        table.getSortOrder().clear();
        arrange();
        fit();
    }

    private TableColumn<Row, R> build(Column<R> column, ViewContext context) {
        TableColumn<Row, R> built =
                new TableColumn<>(context.texts().field(model.spec().schema(), column.id()));
        built.setId(column.id());
        built.getStyleClass().add(column.numeric() ? "numeric" : "textual");
        // Each line draws its own cells. With a factory, JavaFX would also make one for every row to size a column.
        built.setCellFactory(null);
        built.setPrefWidth(column.width());
        built.setVisible(column.visible());
        built.widthProperty().addListener((property, old, width) -> {
            if (table.isPressed() || Math.abs(width.doubleValue() - built.getPrefWidth()) > 1) {
                remember(state -> state.widths(with(state.widths(), column.id(), width.doubleValue())));
            }
        });
        return built;
    }

    private void arrange() {
        TableState saved = model.saved();
        List<String> order = Stream.concat(
                        saved.order().stream(), model.columns().stream().map(Column::id))
                .toList();
        quietly(() -> table.getColumns()
                .setAll(table.getColumns().stream()
                        .sorted(Comparator.comparingInt(column -> order.indexOf(column.getId())))
                        .toList()));
    }

    private void fit() {
        if (table.getWidth() == 0) {
            return;
        }
        double room = table.getWidth() - table.snappedLeftInset() - table.snappedRightInset() - SCROLL_BAR;
        double window = table.getScene() == null ? 0 : table.getScene().getWidth();
        chosenFor = window == windowWidth && paneMayReturn() ? Math.min(chosenFor, room) : room;
        windowWidth = window;
        ColumnFit<R> fit = fitting();
        Map<String, Double> widths = fit.widths(fit.kept(chosenFor), room);
        quietly(() -> table.getColumns().forEach(column -> {
            Double width = widths.get(column.getId());
            if (width != null) {
                column.setPrefWidth(Math.floor(width));
            }
            column.setVisible(width != null);
        }));
    }

    /**
     * The detail pane closes while a filter hides the chosen row or a heading is chosen, and may be back with the next key.
     * Its room is not given to further columns meanwhile, or they would come and go.
     */
    private boolean paneMayReturn() {
        Rows<R> rows = model.rows.get();
        String lead = model.selection.get().lead();
        return chosenFor > 0 && rows != null && lead != null && rows.indexOf(lead) < 0;
    }

    private ColumnFit<R> fitting() {
        return new ColumnFit<>(
                table.getColumns().stream().map(this::declarationOf).toList(), model.saved(), survey);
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

    private Column<R> declarationOf(TableColumn<Row, ?> column) {
        return model.column(column.getId()).orElseThrow();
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
