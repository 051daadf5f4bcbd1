package dev.pcmconsole.model;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds a row in a list by its key. It takes a quarter of a map's memory and makes no object for a row, which matters for
 * the lists that are indexed in each round. Of rows with one key it finds the last.
 */
public final class KeyIndex<R extends Row> {
    private final List<R> rows;
    private final int[] hashes;

    /** An open-addressing table of indexes, each plus one. */
    private final int[] slots;

    public KeyIndex(List<R> rows) {
        this(rows, hashesOf(rows));
    }

    /** For a caller that already has the hashes of the rows' keys. */
    public KeyIndex(List<R> rows, int[] hashes) {
        this.rows = rows;
        this.hashes = hashes;
        slots = new int[Integer.highestOneBit(Math.max(1, rows.size())) * 4];
        for (int index = hashes.length - 1; index >= 0; index--) {
            int slot = first(hashes[index]);
            while (slots[slot] != 0) {
                slot = after(slot);
            }
            slots[slot] = index + 1;
        }
    }

    public int hashAt(int index) {
        return hashes[index];
    }

    public @Nullable R find(String key) {
        int index = indexOf(key);
        return index < 0 ? null : rows.get(index);
    }

    /** Or -1. */
    public int indexOf(String key) {
        int hash = key.hashCode();
        for (int slot = first(hash); slots[slot] != 0; slot = after(slot)) {
            int index = slots[slot] - 1;
            if (hashes[index] == hash && rows.get(index).key().equals(key)) {
                return index;
            }
        }
        return -1;
    }

    private static int[] hashesOf(List<? extends Row> rows) {
        int[] hashes = new int[rows.size()];
        Arrays.setAll(hashes, index -> rows.get(index).key().hashCode());
        return hashes;
    }

    /** Keys that count up have hashes that do, and would fill one run of slots if they were not spread. */
    private int first(int hash) {
        return (hash * 0x9E3779B9) >>> (Integer.numberOfLeadingZeros(slots.length) + 1);
    }

    private int after(int slot) {
        return (slot + 1) & (slots.length - 1);
    }
}
