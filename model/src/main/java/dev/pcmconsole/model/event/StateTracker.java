package dev.pcmconsole.model.event;

import dev.pcmconsole.model.KeyIndex;
import dev.pcmconsole.model.Row;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells which rows of one kind have changed their state since the last pass. It remembers the rows themselves, since the
 * fleet holds most of them anyway.
 */
final class StateTracker<R extends Row, S extends Enum<S>> {
    /**
     * If a source only ever answers in part, its missing rows never count as gone. This bounds how many are kept in memory.
     */
    private static final int MOST_MISSING = 50_000;

    interface Listener<R, S> {
        /** {@code before} is null for a row that is seen for the first time. */
        void changed(R row, @Nullable S before);
    }

    private final Function<R, S> state;
    private List<R> known = List.of();

    StateTracker(Function<R, S> state) {
        this.state = state;
    }

    /** A row that is not {@code current} keeps its state. Returns the rows that are missing and {@code reallyGone}. */
    List<R> pass(List<R> rows, Predicate<R> current, Listener<R, S> listener, Predicate<Row> reallyGone) {
        KeyIndex<R> keys = new KeyIndex<>(known);
        BitSet listed = new BitSet(known.size());
        List<R> next = new ArrayList<>(rows.size());
        for (R row : rows) {
            int index = keys.indexOf(row.key());
            S before = index < 0 ? null : state.apply(known.get(index));
            if (state.apply(row) == before) {
                next.add(row);
            } else if (current.test(row)) {
                next.add(row);
                listener.changed(row, before);
            } else if (index >= 0) {
                next.add(known.get(index));
            }
            if (index >= 0) {
                listed.set(index);
            }
        }
        List<R> gone = new ArrayList<>();
        boolean crowded = known.size() - listed.cardinality() > MOST_MISSING;
        for (int index = listed.nextClearBit(0); index < known.size(); index = listed.nextClearBit(index + 1)) {
            R missing = known.get(index);
            // Of rows that share a key, only the last is looked for.
            if (keys.indexOf(missing.key()) != index) {
                continue;
            }
            if (reallyGone.test(missing)) {
                gone.add(missing);
            } else if (!crowded) {
                next.add(missing);
            }
        }
        known = next;
        return gone;
    }
}
