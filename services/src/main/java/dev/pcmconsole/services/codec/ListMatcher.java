package dev.pcmconsole.services.codec;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.insight.Census;
import dev.pcmconsole.model.merge.Reading;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds, for each element of a list, the one of an earlier list that it is best described by. A poor match costs bytes
 * and is never wrong, since every difference from it is stored. No element is given out twice.
 */
final class ListMatcher {
    private final List<?> before;
    private final BitSet taken = new BitSet();
    private @Nullable Map<Object, Integer> positions;
    private int next;

    ListMatcher(List<?> before) {
        this.before = before;
    }

    /** The earlier position, or {@link DiffWriter#NEW}. */
    int take(Object element, int position) {
        int found = before.isEmpty() ? DiffWriter.NEW : find(element, position);
        if (found == DiffWriter.NEW || taken.get(found)) {
            return DiffWriter.NEW;
        }
        taken.set(found);
        next = found + 1;
        return found;
    }

    private int find(Object element, int position) {
        // Most lists keep their order, and then need no index.
        if (next < before.size()) {
            Object expected = requireNonNull(before.get(next));
            if (Objects.equals(expected, element) || keyOf(expected).equals(keyOf(element))) {
                return next;
            }
        }
        boolean keyed = element instanceof Row || element instanceof Reading || element instanceof Census;
        if (!keyed) {
            return position < before.size() ? position : DiffWriter.NEW;
        }
        if (positions == null) {
            positions = new HashMap<>();
            for (int i = 0; i < before.size(); i++) {
                positions.putIfAbsent(keyOf(requireNonNull(before.get(i))), i);
            }
        }
        return positions.getOrDefault(keyOf(element), DiffWriter.NEW);
    }

    private static Object keyOf(Object element) {
        if (element instanceof Row row) {
            return row.key();
        }
        if (element instanceof Reading reading) {
            return reading.status().name();
        }
        return element instanceof Census census ? census.time() : element;
    }
}
