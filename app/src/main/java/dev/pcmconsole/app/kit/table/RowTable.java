package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.services.text.Texts;
import java.util.function.Consumer;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.css.PseudoClass;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/**
 * The one table. It keeps its own selection by key: JavaFX's goes by position, so a refresh would move it to another
 * row, and restoring a large one takes seconds.
 */
public final class RowTable<R extends Row> extends TableView<R> {
    private static final double ROW_HEIGHT = 30;
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");
    private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");
    private static final PseudoClass OFFLINE = PseudoClass.getPseudoClass("offline");

    private final TableModel<R> model;
    private final Viewport viewport = new Viewport(this);
    private final SwappedList<R> items = new SwappedList<>();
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
        setRowFactory(table -> new ChosenRow());
        placeholder.set(TableWords.loading(texts));
        setPlaceholder(placeholder);
        layout = new ColumnLayout<>(this, model, context);
        model.rows.addListener((property, old, rows) -> {
            replace(old, rows);
            if (rows.list().isEmpty()) {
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

    void reveal(int index) {
        viewport.reveal(index);
        getFocusModel().focus(index);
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
                && old.list().isEmpty()
                && rows.indexOf(topBeforeEmpty) > 0) {
            viewport.scrollTo(rows.indexOf(topBeforeEmpty));
        }
        if (old == null || (int) top >= old.list().size()) {
            return;
        }
        topBeforeEmpty =
                rows.list().isEmpty() && top > 0 ? old.list().get((int) top).key() : null;
        if (old.question() != rows.question()) {
            viewport.scrollTo(0);
            return;
        }
        String lead = model.selection.get().lead();
        boolean followLead = viewport.shows(old.indexOf(lead), top) && rows.indexOf(lead) >= 0;
        String anchor = followLead ? lead : old.list().get((int) top).key();
        boolean staysAtTop = top == 0 && (!followLead || viewport.shows(rows.indexOf(lead), 0));
        int moved = rows.indexOf(anchor) < 0 ? 0 : rows.indexOf(anchor) - old.indexOf(anchor);
        if (!staysAtTop && (moved != 0 || old.list().size() != rows.list().size())) {
            viewport.scrollTo(top + moved);
        }
    }

    private void onKey(KeyEvent key) {
        Rows<R> rows = model.rows.get();
        if (rows == null || rows.list().isEmpty() || key.isAltDown()) {
            return;
        }
        Selection selection = model.selection.get();
        int at = rows.indexOf(selection.lead());
        switch (key.getCode()) {
            case UP -> move(at - 1, key);
            case DOWN -> move(at + 1, key);
            case PAGE_UP -> move(at - viewport.page(), key);
            case PAGE_DOWN -> move(at + viewport.page(), key);
            case HOME -> move(0, key);
            case END -> move(Integer.MAX_VALUE, key);
            case ENTER -> {
                if (at >= 0) {
                    onOpen.accept(rows.list().get(at));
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

    private void move(int target, KeyEvent key) {
        int index = Math.max(0, Math.min(getItems().size() - 1, target));
        choose(index, key.isShiftDown(), false);
        reveal(index);
        key.consume();
    }

    private void choose(int index, boolean range, boolean toggle) {
        Selection selection = model.selection.get();
        String key = getItems().get(index).key();
        model.selection.set(
                range
                        ? selection.extendedTo(index, model.rows.get())
                        : toggle ? selection.toggled(key) : Selection.of(key));
    }

    private final class ChosenRow extends TableRow<R> {
        private final InvalidationListener restyle = changed -> restyle();

        ChosenRow() {
            model.selection.addListener(new WeakInvalidationListener(restyle));
            model.rows.addListener(new WeakInvalidationListener(restyle));
            addEventFilter(MouseEvent.MOUSE_PRESSED, this::onPress);
        }

        /** Before every refresh JavaFX empties each row, and styling it twice would be most of that refresh's cost. */
        @Override
        public void updateIndex(int index) {
            if (index >= 0) {
                super.updateIndex(index);
            }
        }

        @Override
        protected boolean isItemChanged(R oldItem, R newItem) {
            return true;
        }

        @Override
        protected void updateItem(@Nullable R row, boolean empty) {
            super.updateItem(row, empty);
            restyle();
        }

        private void restyle() {
            R row = getItem();
            Rows<R> rows = model.rows.get();
            pseudoClassStateChanged(
                    CHOSEN, row != null && model.selection.get().keys().contains(row.key()));
            pseudoClassStateChanged(
                    STALE,
                    row != null && rows != null && rows.fleet().freshness().isStale(row));
            pseudoClassStateChanged(
                    OFFLINE, row instanceof Participant site && site.state() == ParticipantState.OFFLINE);
        }

        private void onPress(MouseEvent press) {
            R row = getItem();
            RowTable.this.requestFocus();
            int index = row == null ? -1 : model.rows.get().indexOf(row.key());
            if (row == null
                    || index < 0
                    || (press.isSecondaryButtonDown()
                            && model.selection.get().keys().contains(row.key()))) {
                return;
            }
            choose(index, press.isShiftDown(), press.isShortcutDown());
            if (press.getClickCount() == 2) {
                onOpen.accept(row);
            }
        }
    }
}
