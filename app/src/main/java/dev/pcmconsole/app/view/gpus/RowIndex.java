package dev.pcmconsole.app.view.gpus;

import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Some of a fleet's rows by key. It is made anew only when the fleet has another list of them. */
final class RowIndex<R extends Row> {
    private final Function<Fleet, List<R>> rows;
    private final Predicate<R> wanted;
    private WeakReference<List<R>> indexed = new WeakReference<>(null);
    private Map<String, R> byKey = Map.of();

    RowIndex(Function<Fleet, List<R>> rows, Predicate<R> wanted) {
        this.rows = rows;
        this.wanted = wanted;
    }

    synchronized Optional<R> find(Fleet fleet, String key) {
        List<R> all = rows.apply(fleet);
        if (!indexed.refersTo(all)) {
            indexed = new WeakReference<>(all);
            byKey = all.stream()
                    .filter(wanted)
                    .collect(Collectors.toMap(Row::key, row -> row, (first, second) -> first));
        }
        return Optional.ofNullable(byKey.get(key));
    }
}
