package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.model.Row;
import java.util.List;
import java.util.function.ToIntFunction;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableListBase;
import org.jspecify.annotations.Nullable;

/** A table's items, replaced all at once without being copied. {@code setAll} would visit every row, old and new. */
final class SwappedList<R extends Row> extends ObservableListBase<R> {
    private List<R> rows = List.of();

    private ToIntFunction<String> positions = key -> -1;

    void swap(Rows<R> next) {
        List<R> old = rows;
        rows = next.list();
        positions = next.positions();
        if (!old.isEmpty() || !rows.isEmpty()) {
            fireChange(new Replacement(old));
        }
    }

    @Override
    public R get(int index) {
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

    private final class Replacement extends ListChangeListener.Change<R> {
        private final List<R> old;
        private boolean told;

        Replacement(List<R> old) {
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
        public List<R> getRemoved() {
            return old;
        }

        @Override
        protected int[] getPermutation() {
            return new int[0];
        }
    }
}
