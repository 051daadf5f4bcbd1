package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.Sieve;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table's rows in sorted order. It lasts until the rows or the sort change, so a keystroke only has to filter. */
final class Ordering<R extends Row> {
    /** A smaller table is filtered too quickly for a second thread to matter. */
    private static final int PARALLEL_FROM = 20_000;

    private final List<R> given;
    private final TableModel.@Nullable Sort sort;
    private final List<R> sorted;
    private final Sieve<R> sieve;
    private final int[] rankOfGiven;
    private final Map<String, Integer> rankOfKey;

    /** The rows that a filter leaves, and the position of a key among them, or -1. */
    record Kept<R>(List<R> rows, ToIntFunction<String> positions, IntUnaryOperator positionOfRank) {}

    private Ordering(List<R> given, TableModel.@Nullable Sort sort, List<Integer> order) {
        this.given = given;
        this.sort = sort;
        sieve = new Sieve<>(given);
        sorted = order.stream().map(given::get).toList();
        rankOfGiven = new int[given.size()];
        IntStream.range(0, order.size()).forEach(rank -> rankOfGiven[order.get(rank)] = rank);
        rankOfKey = new HashMap<>(given.size() * 2);
        IntStream.range(0, given.size())
                .forEach(index -> rankOfKey.put(given.get(index).key(), rankOfGiven[index]));
    }

    static <R extends Row> Ordering<R> empty() {
        return new Ordering<>(List.of(), null, List.of());
    }

    /** {@code comparator} is that of {@code chosen}. */
    @SuppressWarnings("ReferenceEquality")
    Ordering<R> next(List<R> rows, TableModel.@Nullable Sort chosen, Comparator<R> comparator) {
        boolean sameSort = Objects.equals(chosen, sort);
        if (rows == given && sameSort) {
            return this;
        }
        List<Integer> order = inLastOrder(rows, sameSort ? rankOfKey : Map.of());
        order.sort(Comparator.comparing(rows::get, comparator));
        return new Ordering<>(rows, chosen, order);
    }

    /** Filters the rows in their unsorted order, which is their order in memory and so the fastest to read. */
    Kept<R> keep(Filter<R> filter) {
        IntPredicate test = sieve.of(filter);
        int[] positions = new int[given.size()];
        IntStream indexes = IntStream.range(0, given.size());
        (given.size() < PARALLEL_FROM ? indexes : indexes.parallel())
                .forEach(index -> positions[rankOfGiven[index]] = test.test(index) ? 0 : -1);
        List<R> rows = new ArrayList<>(positions.length);
        for (int rank = 0; rank < positions.length; rank++) {
            if (positions[rank] == 0) {
                positions[rank] = rows.size();
                rows.add(sorted.get(rank));
            }
        }
        return new Kept<>(
                rows,
                key -> {
                    Integer rank = rankOfKey.get(key);
                    return rank == null ? -1 : positions[rank];
                },
                rank -> positions[rank]);
    }

    /** All rows, each at its rank. */
    List<R> sorted() {
        return sorted;
    }

    /** Few rows move between two fleets, and sorting what is nearly sorted takes far fewer comparisons. */
    private List<Integer> inLastOrder(List<R> rows, Map<String, Integer> ranks) {
        int[] known = new int[sorted.size()];
        Arrays.fill(known, -1);
        IntStream.Builder others = IntStream.builder();
        for (int index = 0; index < rows.size(); index++) {
            Integer rank = ranks.get(rows.get(index).key());
            if (rank != null && known[rank] < 0) {
                known[rank] = index;
            } else {
                others.add(index);
            }
        }
        return IntStream.concat(Arrays.stream(known).filter(index -> index >= 0), others.build())
                .boxed()
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
