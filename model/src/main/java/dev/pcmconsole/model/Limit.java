package dev.pcmconsole.model;

import org.jspecify.annotations.Nullable;

/** A limit that is known. An unknown one is null, which is not the same as {@link #NONE}. */
public record Limit(long value) {
    public static final Limit NONE = new Limit(Long.MAX_VALUE);

    public boolean unlimited() {
        return value == Long.MAX_VALUE;
    }

    /** The number, or null if the limit is unknown or there is none. */
    public static @Nullable Long finite(@Nullable Limit limit) {
        return limit == null || limit.unlimited() ? null : limit.value;
    }
}
