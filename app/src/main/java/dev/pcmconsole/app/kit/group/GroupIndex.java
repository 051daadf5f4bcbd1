package dev.pcmconsole.app.kit.group;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Each row's group and its share of each total. It is built once for a list of rows, so that a keystroke in the filter or
 * the opening of a group only has to add numbers up. All of it belongs off the FX thread.
 */
public final class GroupIndex<R extends Row> {
    /** Starts the key of a heading, which must not be that of any row. */
    private static final String HEADING = "\0";

    private final List<R> rows;
    private final Grouping<R> grouping;
    private final List<Total<R>> totals;
    private final List<Bucket<R>> buckets = new ArrayList<>();
    private final int[] bucketOfRow;
    private final BitSet stale = new BitSet();

    // Both by row and then by total.
    private final double[] shares;
    private final BitSet partial = new BitSet();

    private final List<Bucket<R>> byName;
    private final Shown[] titles;

    /** {@code value} is null for the rows that have none. */
    private record Bucket<R>(
            int index, String key, @Nullable String value, R sample) {}

    /** The rows are in the table's order, which they keep within each group. */
    public GroupIndex(List<R> rows, Grouping<R> grouping, List<Total<R>> totals, Predicate<R> isStale) {
        this.rows = rows;
        this.grouping = grouping;
        this.totals = totals;
        bucketOfRow = new int[rows.size()];
        shares = new double[rows.size() * totals.size()];
        Map<@Nullable String, Bucket<R>> known = new HashMap<>();
        for (int rank = 0; rank < rows.size(); rank++) {
            R row = rows.get(rank);
            String value = Names.blankToNull(grouping.key().apply(row));
            Bucket<R> bucket = known.get(value);
            if (bucket == null) {
                bucket = new Bucket<>(
                        buckets.size(), HEADING + grouping.id() + "/" + requireNonNullElse(value, ""), value, row);
                known.put(value, bucket);
                buckets.add(bucket);
            }
            bucketOfRow[rank] = bucket.index();
            if (isStale.test(row)) {
                stale.set(rank);
            }
            readShares(row, rank * totals.size());
        }
        byName = buckets.stream()
                .sorted(Comparator.comparing((Bucket<R> bucket) -> bucket.value() == null)
                        .thenComparing(Bucket::sample, grouping.order())
                        .thenComparing(Bucket::key))
                .toList();
        titles = titles();
    }

    /**
     * The groups come in the order of their names, unless the table is sorted. They then follow their total for that
     * column, or else their first rows.
     *
     * @param positions for each row, its position among those that pass the filter, or -1
     * @param sorted the id of the column that the table is sorted by
     */
    public Outline outline(IntUnaryOperator positions, OpenGroups open, @Nullable String sorted, boolean descending) {
        Tally tally = new Tally(positions);
        List<Bucket<R>> filled = byName.stream()
                .filter(bucket -> tally.sizes[bucket.index()] > 0)
                .sorted(order(tally, sorted, descending))
                .toList();
        Group[] groups = new Group[buckets.size()];
        int[] nextLine = new int[buckets.size()];
        Map<String, Integer> headings = new HashMap<>();
        int length = 0;
        for (Bucket<R> bucket : filled) {
            Group group = tally.group(bucket, open.includes(bucket.key(), filled.size() == 1));
            groups[bucket.index()] = group;
            headings.put(group.key(), length++);
            nextLine[bucket.index()] = length;
            length += group.open() ? group.size() : 0;
        }
        Row[] lines = new Row[length];
        filled.forEach(bucket -> lines[nextLine[bucket.index()] - 1] = groups[bucket.index()]);
        int[] lineOfRow = new int[rows.size()];
        Group[] groupOfRow = new Group[rows.size()];
        for (int rank = 0; rank < rows.size(); rank++) {
            if (positions.applyAsInt(rank) >= 0) {
                Group group = groups[bucketOfRow[rank]];
                int line = group.open() ? nextLine[bucketOfRow[rank]]++ : -1;
                groupOfRow[positions.applyAsInt(rank)] = group;
                lineOfRow[positions.applyAsInt(rank)] = line;
                if (line >= 0) {
                    lines[line] = rows.get(rank);
                }
            }
        }
        return new Outline(
                Arrays.asList(lines), position -> lineOfRow[position], position -> groupOfRow[position], headings);
    }

    private void readShares(R row, int start) {
        for (int i = 0; i < totals.size(); i++) {
            Number share = totals.get(i).value().apply(row);
            shares[start + i] = share == null ? 0 : share.doubleValue();
            if (share == null || totals.get(i).atLeast().test(row)) {
                partial.set(start + i);
            }
        }
    }

    /** Groups that would look alike also show their keys. */
    private Shown[] titles() {
        List<Shown> names = buckets.stream()
                .map(bucket -> bucket.value() == null
                        ? Shown.NOTHING.withAside(grouping.rest())
                        : grouping.name().apply(bucket.sample()))
                .toList();
        Map<Shown, Long> uses = names.stream().collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        return buckets.stream()
                .map(bucket -> {
                    Shown name = names.get(bucket.index());
                    return uses.getOrDefault(name, 1L) > 1
                            ? name.withAside((name.aside() + " " + bucket.value()).strip())
                            : name;
                })
                .toArray(Shown[]::new);
    }

    /** Groups that tie stay in the order of their names. */
    private Comparator<Bucket<R>> order(Tally tally, @Nullable String sorted, boolean descending) {
        if (sorted == null) {
            return Comparator.comparingInt(bucket -> 0);
        }
        int total = totals.stream().map(Total::column).toList().indexOf(sorted);
        if (total < 0) {
            return Comparator.comparingInt(bucket -> tally.firstRanks[bucket.index()]);
        }
        Comparator<Double> direction = descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
        return Comparator.comparing(bucket -> tally.sum(bucket, total).value(), Comparator.nullsLast(direction));
    }

    /** The counts and sums of the rows that pass one filter. */
    private final class Tally {
        private final int width = totals.size();
        private final int[] sizes = new int[buckets.size()];
        private final int[] staleRows = new int[buckets.size()];
        private final int[] firstRanks = new int[buckets.size()];
        private final double[] sums = new double[buckets.size() * width];
        private final boolean[] partialSums = new boolean[sums.length];

        Tally(IntUnaryOperator positions) {
            for (int rank = rows.size() - 1; rank >= 0; rank--) {
                if (positions.applyAsInt(rank) >= 0) {
                    int bucket = bucketOfRow[rank];
                    sizes[bucket]++;
                    staleRows[bucket] += stale.get(rank) ? 1 : 0;
                    firstRanks[bucket] = rank;
                    for (int i = 0; i < width; i++) {
                        sums[bucket * width + i] += shares[rank * width + i];
                        partialSums[bucket * width + i] |= partial.get(rank * width + i);
                    }
                }
            }
        }

        Sum sum(Bucket<R> bucket, int total) {
            int at = bucket.index() * width + total;
            return new Sum(totals.get(total).label(), totals.get(total).unit(), sums[at], partialSums[at]);
        }

        Group group(Bucket<R> bucket, boolean open) {
            int index = bucket.index();
            return new Group(
                    bucket.key(),
                    titles[index],
                    open,
                    sizes[index],
                    staleRows[index],
                    IntStream.range(0, width).mapToObj(i -> sum(bucket, i)).toList());
        }
    }
}
