package dev.pcmconsole.services.source;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Lets rows share the values that many of them repeat. It remembers one value for each hash, so its size is fixed. */
public final class Repeats {
    private static final int SLOTS = 8192;
    private static final AtomicReferenceArray<@Nullable Object> RECENT = new AtomicReferenceArray<>(SLOTS);

    private Repeats() {}

    /** An equal value that was seen lately, else this one. It is for immutable values that equal only those of their own class. */
    @SuppressWarnings("unchecked")
    public static <T> T shared(T value) {
        int slot = Math.floorMod(value.hashCode(), SLOTS);
        Object recent = RECENT.get(slot);
        if (recent != null && value.equals(recent)) {
            return (T) recent;
        }
        RECENT.set(slot, value);
        return value;
    }

    public static <T> @Nullable T sharedOrNull(@Nullable T value) {
        return value == null ? null : shared(value);
    }
}
