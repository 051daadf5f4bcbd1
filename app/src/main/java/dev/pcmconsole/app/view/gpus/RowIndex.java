package dev.pcmconsole.app.view.gpus;

import dev.pcmconsole.model.KeyIndex;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Finds a fleet's rows by key. The index is held weakly, so that a view out of sight keeps no old rows. */
final class RowIndex<R extends Row> {
    private record Indexed<R extends Row>(List<R> rows, KeyIndex<R> keys) {}

    private final Function<Fleet, List<R>> rows;
    private WeakReference<Indexed<R>> last = new WeakReference<>(null);

    RowIndex(Function<Fleet, List<R>> rows) {
        this.rows = rows;
    }

    @SuppressWarnings("ReferenceEquality")
    synchronized Optional<R> find(Fleet fleet, String key) {
        List<R> all = rows.apply(fleet);
        Indexed<R> indexed = last.get();
        if (indexed == null || indexed.rows != all) {
            indexed = new Indexed<>(all, new KeyIndex<>(all));
            last = new WeakReference<>(indexed);
        }
        return Optional.ofNullable(indexed.keys.find(key));
    }
}
