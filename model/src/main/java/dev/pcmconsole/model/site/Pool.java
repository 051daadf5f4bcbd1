package dev.pcmconsole.model.site;

import org.jspecify.annotations.Nullable;

/** Cores or cards. Used and free need not add up to the total: those of a node that is down are neither. */
public record Pool(
        @Nullable Long total, @Nullable Long used, @Nullable Long free) {
    public static final Pool UNKNOWN = new Pool(null, null, null);

    public static Pool of(long total, long used, long free) {
        return new Pool(total, used, free);
    }

    /** Adds what is known. A figure stays unknown only if it is unknown on both sides. */
    public Pool plus(Pool other) {
        return new Pool(sum(total, other.total), sum(used, other.used), sum(free, other.free));
    }

    public Pool orElse(Pool other) {
        return total == null ? other : this;
    }

    private static @Nullable Long sum(@Nullable Long a, @Nullable Long b) {
        if (a == null) {
            return b;
        }
        return b == null ? a : Long.valueOf(a + b);
    }
}
