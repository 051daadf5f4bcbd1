package dev.pcmconsole.model.usage;

import org.jspecify.annotations.Nullable;

/**
 * GPU-hours or core-hours.
 *
 * @param atLeast some were held that could not be counted
 * @param measured the part of the allocated ones whose use is known
 * @param used the part of the measured ones that did work
 */
public record Hours(double allocated, boolean atLeast, double measured, double used) {
    public static final Hours NONE = new Hours(0, false, 0, 0);

    /** That many cards or cores for an hour, at that load. */
    static Hours of(@Nullable Number count, @Nullable Double percent) {
        double held = count == null ? 0 : count.doubleValue();
        return new Hours(held, count == null, percent == null ? 0 : held, percent == null ? 0 : held * percent / 100);
    }

    public Hours plus(Hours other) {
        return new Hours(
                allocated + other.allocated, atLeast || other.atLeast, measured + other.measured, used + other.used);
    }

    public Hours times(double factor) {
        return new Hours(allocated * factor, atLeast, measured * factor, used * factor);
    }

    /** Null where none could be counted, which is not the same as none. */
    public @Nullable Double known() {
        return atLeast && allocated == 0 ? null : allocated;
    }

    /** Null where none was measured. */
    public @Nullable Double knownUsed() {
        return measured > 0 ? used : null;
    }

    public @Nullable Double usedPercent() {
        return measured > 0 ? 100 * used / measured : null;
    }

    Hours asLowerBound(boolean lower) {
        return new Hours(allocated, atLeast || lower, measured, used);
    }
}
