package dev.pcmconsole.app.table;

import java.util.List;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableListBase;

/** A table's items, replaced all at once without being copied. {@code setAll} would visit every row, old and new. */
final class SwappedList<R> extends ObservableListBase<R> {
    private List<R> rows = List.of();

    void swap(List<R> next) {
        List<R> old = rows;
        rows = next;
        if (!old.isEmpty() || !next.isEmpty()) {
            fireChange(new Replacement(old));
        }
    }

    @Override
    public R get(int index) {
        return rows.get(index);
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
