package dev.pcmconsole.services.demo.plan;

/** Randomness as a pure function of its inputs, so that the past can be computed instead of stored. */
public final class Noise {
    private Noise() {}

    public static long hash(long seed, long n) {
        long z = seed * 0x9E3779B97F4A7C15L + n * 0xD1B54A32D192ED03L + 0x632BE59BD9B4E019L;
        z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    /** A value from -1 to 1. */
    public static double signed(long seed, long n) {
        return (hash(seed, n) >> 11) * 0x1p-52;
    }

    /** A smooth curve from -1 to 1 that takes a new direction every {@code period} seconds. */
    public static double wave(long seed, long time, int period) {
        long knot = Math.floorDiv(time, period);
        double x = (time - knot * period) / (double) period;
        double from = signed(seed, knot);
        return from + (signed(seed, knot + 1) - from) * x * x * (3 - 2 * x);
    }
}
