package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.group.Group;
import dev.pcmconsole.app.kit.table.cell.CellColours;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.services.text.Texts;
import java.util.function.Consumer;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/**
 * The one table. It keeps its own selection by key: JavaFX's goes by position, so a refresh would move it to another
 * row, and restoring a large one takes seconds.
 */
public final class RowTable<R extends Row> extends TableView<Row> {
    private static final double ROW_HEIGHT = 30;

    private final TableModel<R> model;
    private final Viewport viewport = new Viewport(this);
    private final SwappedList items = new SwappedList();
    private final ColumnLayout<R> layout;
    private final EmptyState placeholder = new EmptyState();
    private Consumer<R> onOpen = row -> {};
    private @Nullable String topBeforeEmpty;

    public RowTable(TableModel<R> model, ViewContext context) {
        this.model = model;
        Texts texts = context.texts();
        getStyleClass().add("row-table");
        setAccessibleText(model.spec().title(texts));
        setFixedCellSize(ROW_HEIGHT);
        setItems(items);
        setSelectionModel(null);
        CellColours colours = new CellColours();
        getChildren().add(colours.node());
        setRowFactory(table -> {
            TableLine<R> line = new TableLine<>(table, model, colours);
            line.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> onPress(line.getItem(), press));
            return line;
        });
        placeholder.set(TableWords.loading(texts));
        setPlaceholder(placeholder);
        layout = new ColumnLayout<>(this, model, context);
        model.rows.addListener((property, old, rows) -> {
            replace(old, rows);
            if (rows.lines().isEmpty()) {
                placeholder.set(TableWords.whyEmpty(model.spec(), rows, texts));
            }
        });
        addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
    }

    /** What Enter or a double click does. */
    public void setOnOpen(Consumer<R> action) {
        onOpen = action;
    }

    ColumnLayout<R> columnLayout() {
        return layout;
    }

    /** Scrolls to the row at this position of the list. */
    void reveal(int index) {
        revealLine(model.rows.get().outline().lineOfRow().applyAsInt(index));
    }

    private void revealLine(int line) {
        viewport.reveal(line);
        getFocusModel().focus(line);
    }

    /**
     * Replaces the rows, and keeps the chosen row where it is on screen, or else the top visible one. A table that is
     * scrolled to the top stays there.
     */
    private void replace(@Nullable Rows<R> old, Rows<R> rows) {
        double top = viewport.top();
        items.swap(rows);
        if (old != null
                && old.question() == rows.question()
                && old.lines().isEmpty()
                && rows.lineOf(topBeforeEmpty) > 0) {
            viewport.scrollTo(rows.lineOf(topBeforeEmpty));
        }
        if (old == null || (int) top >= old.lines().size()) {
            return;
        }
        topBeforeEmpty =
                rows.lines().isEmpty() && top > 0 ? old.lines().get((int) top).key() : null;
        if (old.question() != rows.question()) {
            viewport.scrollTo(0);
            return;
        }
        String lead = model.selection.get().lead();
        boolean followLead = viewport.shows(old.lineOf(lead), top) && rows.lineOf(lead) >= 0;
        String anchor = followLead ? lead : old.lines().get((int) top).key();
        boolean staysAtTop = top == 0 && (!followLead || viewport.shows(rows.lineOf(lead), 0));
        int moved = rows.lineOf(anchor) < 0 ? 0 : rows.lineOf(anchor) - old.lineOf(anchor);
        if (!staysAtTop && (moved != 0 || old.lines().size() != rows.lines().size())) {
            viewport.scrollTo(top + moved);
        }
    }

    private void onKey(KeyEvent key) {
        Rows<R> rows = model.rows.get();
        if (rows == null || rows.lines().isEmpty() || key.isAltDown()) {
            return;
        }
        Selection selection = model.selection.get();
        int at = rows.lineOf(selection.lead());
        switch (key.getCode()) {
            case UP -> move(at - 1, key);
            case DOWN -> move(at + 1, key);
            case PAGE_UP -> move(at - viewport.page(), key);
            case PAGE_DOWN -> move(at + viewport.page(), key);
            case HOME -> move(0, key);
            case END -> move(Integer.MAX_VALUE, key);
            case ENTER -> {
                if (at >= 0) {
                    open(rows.lines().get(at));
                }
            }
            case LEFT, RIGHT, SPACE -> {
                Group group = rows.groupOf(selection.lead());
                if (group != null) {
                    onGroupKey(key, group, rows.lineOf(group.key()), at);
                }
            }
            case A -> {
                if (key.isShortcutDown()) {
                    model.selection.set(selection.all(rows));
                    key.consume();
                }
            }
            default -> {}
        }
    }

    /** Left and Right work as in a tree. */
    private void onGroupKey(KeyEvent key, Group group, int heading, int at) {
        boolean right = key.getCode() == KeyCode.RIGHT;
        if (key.getCode() == KeyCode.SPACE) {
            model.selectRowsOf(group);
        } else if (at == heading && group.open() != right) {
            model.toggle(group);
        } else if (right == (at == heading)) {
            move(right ? heading + 1 : heading, key);
        }
        key.consume();
    }

    private void open(Row line) {
        Rows<R> rows = model.rows.get();
        if (line instanceof Group group) {
            model.toggle(group);
        } else {
            onOpen.accept(rows.list().get(rows.indexOf(line.key())));
        }
    }

    private void move(int target, KeyEvent key) {
        int index = Math.max(0, Math.min(getItems().size() - 1, target));
        choose(index, key.isShiftDown(), false);
        revealLine(index);
        key.consume();
    }

    private void choose(int index, boolean range, boolean toggle) {
        Selection selection = model.selection.get();
        String key = getItems().get(index).key();
        model.selection.set(
                range
                        ? selection.extendedTo(index, model.rows.get())
                        : toggle ? selection.toggled(key, model.rows.get()) : Selection.of(key));
    }

    private void onPress(@Nullable Row row, MouseEvent press) {
        requestFocus();
        int line = row == null ? -1 : model.rows.get().lineOf(row.key());
        if (row == null
                || line < 0
                || (press.isSecondaryButtonDown()
                        && model.selection.get().keys().contains(row.key()))) {
            return;
        }
        choose(line, press.isShiftDown(), press.isShortcutDown());
        // One click opens or closes a group, and a double click must not undo that.
        boolean opens = row instanceof Group
                ? press.getClickCount() != 2
                        && press.isPrimaryButtonDown()
                        && !press.isShiftDown()
                        && !press.isShortcutDown()
                : press.getClickCount() == 2;
        if (opens) {
            open(row);
        }
    }
}
