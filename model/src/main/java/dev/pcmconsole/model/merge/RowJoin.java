package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Helpers for joining two reports of one thing. */
final class RowJoin {
    private RowJoin() {}

    static List<Origin> origins(Row winner, Row other) {
        List<Origin> all = new ArrayList<>(winner.origins());
        other.origins().stream()
                .filter(origin -> all.stream().noneMatch(known -> known.source().equals(origin.source())))
                .forEach(all::add);
        return all;
    }

    static <T> @Nullable T either(@Nullable T preferred, @Nullable T otherwise) {
        return preferred == null ? otherwise : preferred;
    }
}
