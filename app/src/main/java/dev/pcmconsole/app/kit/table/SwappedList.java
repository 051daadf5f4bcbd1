package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.model.Row;
import java.util.Collections;
import java.util.List;
import java.util.function.ToIntFunction;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableListBase;
import org.jspecify.annotations.Nullable;

/** A table's items, replaced all at once without being copied. {@code setAll} would visit every row, old and new. */
final class SwappedList extends ObservableListBase<Row> {
    private List<? extends Row> rows = List.of();

    private ToIntFunction<String> positions = key -> -1;

    void swap(Rows<?> next) {
        List<? extends Row> old = rows;
        rows = next.lines();
        positions = next::lineOf;
        if (!old.isEmpty() || !rows.isEmpty()) {
            fireChange(new Replacement(old));
        }
    }

    @Override
    public Row get(int index) {
        return rows.get(index);
    }

    /** Finds a row by its key, which is fast. JavaFX calls this for the focused row after every change. */
    @Override
    public int indexOf(@Nullable Object row) {
        return row instanceof Row known ? positions.applyAsInt(known.key()) : -1;
    }

    @Override
    public int size() {
        return rows.size();
    }

    private final class Replacement extends ListChangeListener.Change<Row> {
        private final List<? extends Row> old;
        private boolean told;

        Replacement(List<? extends Row> old) {
            super(SwappedList.this);
            this.old = old;
        }

        @Override
        public boolean next() {
            boolean first = !told;
            told = true;
            return first;
        }

        @Override
        public void reset() {
            told = false;
        }

        @Override
        public int getFrom() {
            return 0;
        }

        @Override
        public int getTo() {
            return size();
        }

        @Override
        public List<Row> getRemoved() {
            return Collections.unmodifiableList(old);
        }

        @Override
        protected int[] getPermutation() {
            return new int[0];
        }
    }
}
