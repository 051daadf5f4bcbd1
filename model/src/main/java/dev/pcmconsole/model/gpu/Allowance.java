package dev.pcmconsole.model.gpu;

import org.jspecify.annotations.Nullable;

/** An amount of GPU that is asked for, allowed or on offer. Null is not set. */
public record Allowance(
        @Nullable Double tflops,
        @Nullable Double computePercent,
        @Nullable Long vramBytes) {
    public static final Allowance NONE = new Allowance(null, null, null);

    /** The compute as a percentage of a card of that strength, however it was given. */
    public @Nullable Double percentOf(@Nullable Double cardTflops) {
        if (computePercent != null || tflops == null || cardTflops == null || cardTflops <= 0) {
            return computePercent;
        }
        return 100 * tflops / cardTflops;
    }
}
