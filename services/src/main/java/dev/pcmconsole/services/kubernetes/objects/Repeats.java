package dev.pcmconsole.services.kubernetes.objects;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Lets the pods of one workload share the equal parts of their records. It remembers one value for each hash. */
final class Repeats {
    private static final int SLOTS = 4096;
    private static final AtomicReferenceArray<@Nullable Object> RECENT = new AtomicReferenceArray<>(SLOTS);

    private Repeats() {}

    /** An equal record that was seen lately, else this one. */
    @SuppressWarnings("unchecked")
    static <T extends Record> T shared(T value) {
        int slot = Math.floorMod(value.hashCode(), SLOTS);
        Object recent = RECENT.get(slot);
        if (recent != null && value.equals(recent)) {
            return (T) recent;
        }
        RECENT.set(slot, value);
        return value;
    }
}
