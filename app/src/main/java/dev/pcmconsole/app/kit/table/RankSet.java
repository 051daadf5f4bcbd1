package dev.pcmconsole.app.kit.table;

import java.util.function.IntPredicate;

/**
 * The places in a sorted table that a filter keeps, at a bit and a half for each. With an array of positions instead, the
 * keystrokes on a million rows would fill the heap faster than the collector frees it.
 */
final class RankSet {
    private final long[] words;

    /** For each word, and then for the end, how many members come before it. */
    private final int[] before;

    RankSet(int ranks, IntPredicate kept) {
        words = new long[(ranks + Long.SIZE - 1) / Long.SIZE];
        for (int rank = 0; rank < ranks; rank++) {
            if (kept.test(rank)) {
                words[rank >>> 6] |= 1L << rank;
            }
        }
        before = new int[words.length + 1];
        for (int word = 0; word < words.length; word++) {
            before[word + 1] = before[word] + Long.bitCount(words[word]);
        }
    }

    /** How many members come before this rank, or -1 if it is none. */
    int positionOf(int rank) {
        long word = words[rank >>> 6];
        long bit = 1L << rank;
        return (word & bit) == 0 ? -1 : before[rank >>> 6] + Long.bitCount(word & (bit - 1));
    }

    /** The members' values, in order. If all ranks are members, it is the given array. */
    int[] pick(int[] valueAtRank) {
        if (before[words.length] == valueAtRank.length) {
            return valueAtRank;
        }
        int[] picked = new int[before[words.length]];
        for (int rank = 0, count = 0; count < picked.length; rank++) {
            if ((words[rank >>> 6] & 1L << rank) != 0) {
                picked[count++] = valueAtRank[rank];
            }
        }
        return picked;
    }
}
