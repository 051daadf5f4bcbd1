package dev.pcmconsole.services.kubernetes.rows;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cards that a workload wants, and those that its pods hold now.
 *
 * @param wanted whole cards; null where that cannot be told
 * @param whole the whole cards that it holds; null where its pods or claims cannot be read
 * @param byPod what each pod holds, with a share as a fraction of a card
 * @param shares it asks for parts of cards
 * @param slices how many parts of each kind it asks for, as {@code 2 × mig-1g.10gb}
 */
record Holding(@Nullable Double wanted, @Nullable Long whole, List<Double> byPod, boolean shares, List<String> slices) {
    /** With shares as fractions. */
    @Nullable
    Double cards() {
        return whole == null ? null : sum();
    }

    /** What its pods are known to hold. */
    double sum() {
        return Math.round(100 * byPod.stream().mapToDouble(Double::doubleValue).sum()) / 100.0;
    }
}
