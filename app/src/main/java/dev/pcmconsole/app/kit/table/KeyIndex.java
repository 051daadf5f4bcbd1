package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.model.Row;
import java.util.List;

/**
 * Finds a row's index by its key. A map would take ten times the memory, and would read every key again in each round.
 * Of rows with one key it finds the last.
 */
final class KeyIndex {
    private final List<? extends Row> rows;
    private final int[] hashes;
    /** An open-addressing table of indexes, each plus one. */
    private final int[] slots;

    /** {@code hashes} are those of the rows' keys. */
    KeyIndex(List<? extends Row> rows, int[] hashes) {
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

    int hashAt(int index) {
        return hashes[index];
    }

    /** Or -1. */
    int indexOf(String key) {
        int hash = key.hashCode();
        for (int slot = first(hash); slots[slot] != 0; slot = after(slot)) {
            int index = slots[slot] - 1;
            if (hashes[index] == hash && rows.get(index).key().equals(key)) {
                return index;
            }
        }
        return -1;
    }

    /** Keys that count up have hashes that do, and would fill one run of slots if they were not spread. */
    private int first(int hash) {
        return (hash * 0x9E3779B9) >>> (Integer.numberOfLeadingZeros(slots.length) + 1);
    }

    private int after(int slot) {
        return (slot + 1) & (slots.length - 1);
    }
}
