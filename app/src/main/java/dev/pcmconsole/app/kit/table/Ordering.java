package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.model.KeyIndex;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.Sieve;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * A table's rows in sorted order. It lasts until the rows or the sort change, so a keystroke only has to filter. It works
 * on indexes, because fetching each row from memory is most of what a large table costs.
 */
final class Ordering<R extends Row> {
    /** A smaller table is filtered too quickly for a second thread or prepared texts to matter. */
    static final int LARGE = 20_000;

    private final List<R> given;
    private final KeyIndex<R> keys;
    private final Sieve<R> sieve;
    private final int[] givenAtRank;
    private final int[] rankOfGiven;

    /** The rows that a filter leaves, and the position of a key among them, or -1. */
    record Kept<R>(List<R> rows, ToIntFunction<String> positions, IntUnaryOperator positionOfRank) {}

    private Ordering(List<R> given, int[] hashes, Sieve<R> sieve, int[] givenAtRank) {
        this.given = given;
        this.sieve = sieve;
        this.givenAtRank = givenAtRank;
        keys = new KeyIndex<>(given, hashes);
        rankOfGiven = new int[givenAtRank.length];
        for (int rank = 0; rank < givenAtRank.length; rank++) {
            rankOfGiven[givenAtRank[rank]] = rank;
        }
    }

    static <R extends Row> Ordering<R> empty() {
        return new Ordering<>(List.of(), new int[0], new Sieve<>(List.of()), new int[0]);
    }

    @SuppressWarnings("ReferenceEquality")
    boolean isOf(List<R> rows) {
        return rows == given;
    }

    private boolean isLarge() {
        return given.size() >= LARGE;
    }

    /** With {@code sameOrder}, rows that have not changed are known to be in order already. */
    @SuppressWarnings("ReferenceEquality")
    Ordering<R> next(List<R> rows, Comparator<R> order, boolean sameOrder, Schema<R> schema) {
        int[] hashes = new int[rows.size()];
        int[] earlier = new int[rows.size()];
        int[] atLastRank = new int[given.size()];
        Arrays.fill(atLastRank, -1);
        List<Integer> added = new ArrayList<>();
        // Most rows follow the one that they followed before, and need no search.
        for (int index = 0, before = -1; index < hashes.length; index++) {
            boolean follows = before + 1 < given.size() && given.get(before + 1) == rows.get(index);
            int known = follows ? before + 1 : keys.indexOf(rows.get(index).key());
            earlier[index] = known;
            hashes[index] =
                    known >= 0 ? keys.hashAt(known) : rows.get(index).key().hashCode();
            before = known >= 0 ? known : before;
            if (known >= 0 && atLastRank[rankOfGiven[known]] < 0) {
                atLastRank[rankOfGiven[known]] = index;
            } else {
                added.add(index);
            }
        }
        IntPredicate inPlace = index -> sameOrder && given.get(earlier[index]) == rows.get(index);
        // Few rows move between two fleets, and sorting what is nearly sorted takes far fewer comparisons.
        List<Integer> moved = new ArrayList<>();
        Arrays.stream(atLastRank)
                .filter(index -> index >= 0 && !inPlace.test(index))
                .forEach(moved::add);
        moved.addAll(added);
        Comparator<Integer> byRow = (one, other) -> order.compare(rows.get(one), rows.get(other));
        moved.sort(byRow);
        int[] kept = Arrays.stream(atLastRank)
                .filter(index -> index >= 0 && inPlace.test(index))
                .toArray();
        Sieve<R> later = rows.size() < LARGE
                ? new Sieve<>(rows)
                : isLarge() ? sieve.next(rows, index -> earlier[index]) : Sieve.prepared(rows, schema);
        return new Ordering<>(rows, hashes, later, merge(kept, moved, byRow));
    }

    void prepareSearch() {
        sieve.prepare();
    }

    /** Filters the rows in their unsorted order, which is their order in memory and so the fastest to read. */
    Kept<R> keep(Filter<R> filter) {
        IntPredicate test = sieve.of(filter);
        boolean[] passes = new boolean[given.size()];
        IntStream indexes = IntStream.range(0, passes.length);
        (isLarge() ? indexes.parallel() : indexes).forEach(index -> passes[index] = test.test(index));
        RankSet ranks = new RankSet(passes.length, rank -> passes[givenAtRank[rank]]);
        return new Kept<>(
                new Picked<>(given, ranks.pick(givenAtRank)),
                key -> {
                    int index = keys.indexOf(key);
                    return index < 0 ? -1 : ranks.positionOf(rankOfGiven[index]);
                },
                ranks::positionOf);
    }

    /** All rows, each at its rank. */
    List<R> sorted() {
        return new Picked<>(given, givenAtRank);
    }

    /** Each of the few is placed by a search whose steps double, so that the many are hardly compared. */
    private static int[] merge(int[] many, List<Integer> few, Comparator<Integer> order) {
        int[] merged = new int[many.length + few.size()];
        int taken = 0;
        int filled = 0;
        for (int index : few) {
            int low = taken;
            int high = taken;
            for (int step = 1; high < many.length && order.compare(many[high], index) <= 0; step *= 2) {
                low = high + 1;
                high = Math.min(many.length, high + step);
            }
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (order.compare(many[middle], index) <= 0) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            System.arraycopy(many, taken, merged, filled, low - taken);
            filled += low - taken;
            taken = low;
            merged[filled++] = index;
        }
        System.arraycopy(many, taken, merged, filled, many.length - taken);
        return merged;
    }

    /** The rows at these indexes. */
    private static final class Picked<R> extends AbstractList<R> implements RandomAccess {
        private final List<R> rows;
        private final int[] indexes;

        Picked(List<R> rows, int[] indexes) {
            this.rows = rows;
            this.indexes = indexes;
        }

        @Override
        public R get(int position) {
            return rows.get(indexes[position]);
        }

        @Override
        public int size() {
            return indexes.length;
        }
    }
}
