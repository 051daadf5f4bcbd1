package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.group.Group;
import dev.pcmconsole.app.kit.group.GroupHeading;
import dev.pcmconsole.app.kit.table.cell.CellColours;
import dev.pcmconsole.app.kit.table.cell.ShownCell;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.WeakChangeListener;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.SkinBase;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import org.jspecify.annotations.Nullable;

/** One line of a table on screen: a row with its cells, or the heading of a group, which lies over empty ones. */
final class TableLine<R extends Row> extends TableRow<Row> {
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");
    private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");
    private static final PseudoClass OFFLINE = PseudoClass.getPseudoClass("offline");
    private static final PseudoClass HEADING = PseudoClass.getPseudoClass("heading");

    private final TableModel<R> model;
    private final CellColours colours;
    private final Map<String, ShownCell> cells = new HashMap<>();
    private final InvalidationListener restyle = changed -> restyle();
    private final InvalidationListener repaint = changed -> cells.values().forEach(ShownCell::paint);
    private final ChangeListener<@Nullable Scene> onScene = (property, old, now) -> draw();
    private final InvalidationListener tick = changed -> tick();
    private List<TableColumn<Row, ?>> drawn = List.of();
    private double breadth;
    private double pointerX;
    private @Nullable GroupHeading heading;

    TableLine(TableView<Row> table, TableModel<R> model, CellColours colours) {
        this.model = model;
        this.colours = colours;
        model.selection.addListener(new WeakInvalidationListener(restyle));
        model.context().seconds().addListener(new WeakInvalidationListener(tick));
        table.sceneProperty().addListener(new WeakChangeListener<>(onScene));
        colours.watch(repaint);
        setOnMouseMoved(move -> explainCutText(move.getX()));
        // JavaFX's own skin would make a control for each cell.
        setSkin(new SkinBase<TableRow<Row>>(this) {});
    }

    /** Before every refresh JavaFX empties each row, and drawing it twice would be most of that refresh's cost. */
    @Override
    public void updateIndex(int index) {
        if (index >= 0) {
            super.updateIndex(index);
        }
    }

    @Override
    protected boolean isItemChanged(Row oldItem, Row newItem) {
        return true;
    }

    @Override
    protected void updateItem(@Nullable Row row, boolean empty) {
        super.updateItem(row, empty);
        if (row instanceof Group && heading == null) {
            heading = new GroupHeading(model.context().texts());
            getChildren().add(heading);
        }
        if (heading != null) {
            heading.setVisible(row instanceof Group);
            setAccessibleText(row instanceof Group group ? heading.show(group) : null);
            requestLayout();
        }
        restyle();
        draw();
    }

    @Override
    protected double computePrefWidth(double height) {
        return breadth;
    }

    @Override
    protected void layoutChildren() {
        if (heading != null) {
            heading.resizeRelocate(0, 0, getWidth(), getHeight() - 1);
        }
    }

    @Override
    public @Nullable Object queryAccessibleAttribute(AccessibleAttribute attribute, Object... parameters) {
        return switch (attribute) {
            case FOCUS_ITEM -> cellNode(0);
            case CELL_AT_ROW_COLUMN -> cellNode((Integer) parameters[1]);
            default -> super.queryAccessibleAttribute(attribute, parameters);
        };
    }

    private @Nullable Node cellNode(int column) {
        return column < drawn.size() ? cell(drawn.get(column)).node() : null;
    }

    private ShownCell cell(TableColumn<Row, ?> column) {
        return cells.computeIfAbsent(
                column.getId(),
                id -> new ShownCell(this, colours, model.context().links()));
    }

    private void draw() {
        draw(column -> true);
    }

    /** JavaFX updates every line after any change of the rows or the columns. A table out of sight has no cells. */
    private void draw(Predicate<Column<R>> due) {
        boolean inSight = getTableView() != null && getTableView().getScene() != null;
        List<TableColumn<Row, ?>> columns = inSight ? getTableView().getVisibleLeafColumns() : List.of();
        if (!inSight) {
            cells.clear();
        }
        R row = row();
        boolean otherParts = !columns.equals(drawn);
        double x = 0;
        for (int i = 0; i < columns.size(); i++) {
            Column<R> column = model.column(columns.get(i).getId()).orElseThrow();
            double width = snapSizeX(columns.get(i).getWidth());
            if (due.test(column)) {
                Shown shown = row == null ? Shown.NOTHING : column.content().apply(row);
                otherParts |= cell(columns.get(i)).show(shown, place(column, shown, i, x, width));
            }
            x += width;
        }
        if (otherParts) {
            drawn = List.copyOf(columns);
            getChildren()
                    .setAll(Stream.concat(
                                    drawn.stream().map(this::cell).flatMap(ShownCell::parts),
                                    Stream.ofNullable(heading))
                            .toList());
        }
        if (inSight && x != breadth) {
            breadth = x;
            requestLayout();
        }
        // A tooltip must not go on telling what the cell held before.
        if (getTooltip() != null) {
            explainCutText(pointerX);
        }
    }

    private ShownCell.Place place(Column<R> column, Shown shown, int index, double x, double width) {
        boolean lostSite = getPseudoClassStates().contains(OFFLINE) && column.priority() == 0;
        // Old figures are dimmed, but not the trouble itself, nor the name of a site that is offline.
        boolean dimmed = getPseudoClassStates().contains(STALE) && shown.mark() != Mark.BAD && !lostSite;
        return new ShownCell.Place(
                index,
                x,
                width,
                getTableView().getFixedCellSize(),
                column.numeric(),
                column.keepsEndOf(shown),
                lostSite,
                dimmed);
    }

    /** Every line of the table that is not a heading is one of its rows. */
    @SuppressWarnings("unchecked")
    private @Nullable R row() {
        return isEmpty() || getItem() instanceof Group ? null : (R) getItem();
    }

    private void tick() {
        if (isVisible() && getScene() != null) {
            draw(Column::ticks);
        }
    }

    private void explainCutText(double x) {
        pointerX = x;
        String whole = drawn.stream()
                .map(column -> cell(column).cutTextAt(x))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (!Objects.equals(whole, getTooltip() == null ? null : getTooltip().getText())) {
            Optional.ofNullable(getTooltip()).ifPresent(Tooltip::hide);
            setTooltip(whole == null ? null : new Tooltip(whole));
        }
    }

    private void restyle() {
        Row row = getItem();
        Rows<?> rows = model.rows.get();
        pseudoClassStateChanged(
                CHOSEN, row != null && model.selection.get().keys().contains(row.key()));
        pseudoClassStateChanged(
                STALE,
                row instanceof Group group
                        ? group.stale() == group.size()
                        : row != null
                                && rows != null
                                && rows.fleet().freshness().isStale(row));
        pseudoClassStateChanged(OFFLINE, row instanceof Participant site && site.state() == ParticipantState.OFFLINE);
        pseudoClassStateChanged(HEADING, row instanceof Group);
    }
}
