package dev.pcmconsole.model.event;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the state of each row of one kind, and tells which have changed. A pass costs one look-up for each row, and
 * makes nothing for a row that stayed as it was.
 */
final class StateTracker<R extends Row, S extends Enum<S>> {
    /**
     * If a source only ever answers in part, its missing rows never count as gone. This bounds how many are remembered.
     */
    private static final int MOST_MISSING = 200_000;

    interface Listener<R, S> {
        /** {@code before} is null for a row that is seen for the first time. */
        void changed(R row, @Nullable S before);
    }

    /** What is remembered of a row, to describe it once its source no longer lists it. */
    record LastSeen<S>(
            String key,
            String label,
            @Nullable ParticipantRef participant,
            @Nullable String tenant,
            String source,
            S state) {}

    private static final class Entry<S> {
        LastSeen<S> last;
        long pass;

        Entry(LastSeen<S> last, long pass) {
            this.last = last;
            this.pass = pass;
        }
    }

    private final Map<String, Entry<S>> entries = new HashMap<>();
    private final Function<R, S> state;
    private final Function<R, @Nullable String> tenant;
    private long pass;

    StateTracker(Function<R, S> state, Function<R, @Nullable String> tenant) {
        this.state = state;
        this.tenant = tenant;
    }

    /** A row that is not {@code current} keeps its state. Returns the rows that are missing and {@code reallyGone}. */
    List<LastSeen<S>> pass(
            List<R> rows, Predicate<R> current, Listener<R, S> listener, Predicate<LastSeen<S>> reallyGone) {
        pass++;
        for (R row : rows) {
            String key = row.key();
            Entry<S> entry = entries.get(key);
            S before = entry == null ? null : entry.last.state();
            S now = state.apply(row);
            if (now != before && current.test(row)) {
                entries.put(
                        key,
                        new Entry<>(
                                new LastSeen<>(
                                        key,
                                        row.label(),
                                        row.participant(),
                                        tenant.apply(row),
                                        row.origins().get(0).source(),
                                        now),
                                pass));
                listener.changed(row, before);
            } else if (entry != null) {
                entry.pass = pass;
            }
        }
        List<LastSeen<S>> gone = new ArrayList<>();
        boolean crowded = entries.size() > rows.size() + MOST_MISSING;
        entries.values()
                .removeIf(entry ->
                        entry.pass != pass && ((reallyGone.test(entry.last) && gone.add(entry.last)) || crowded));
        return gone;
    }
}
