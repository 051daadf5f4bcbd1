package dev.pcmconsole.services.system;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Parses a short text that many records repeat only once. It remembers one result for each hash, so its size is fixed. */
public final class Memo<V> {
    private static final int SLOTS = 512;
    private static final int LONGEST_TEXT = 200;

    private record Entry<V>(String text, V value) {}

    private final AtomicReferenceArray<@Nullable Entry<V>> recent = new AtomicReferenceArray<>(SLOTS);
    private final Function<String, V> parser;

    /** Any thread may get a result, so the results must never change. */
    public Memo(Function<String, V> parser) {
        this.parser = parser;
    }

    public V of(String text) {
        if (text.length() > LONGEST_TEXT) {
            return parser.apply(text);
        }
        int slot = Math.floorMod(text.hashCode(), SLOTS);
        Entry<V> entry = recent.get(slot);
        if (entry == null || !entry.text.equals(text)) {
            entry = new Entry<>(text, parser.apply(text));
            recent.set(slot, entry);
        }
        return entry.value;
    }
}
