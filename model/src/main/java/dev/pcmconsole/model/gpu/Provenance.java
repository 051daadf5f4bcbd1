package dev.pcmconsole.model.gpu;

import org.jspecify.annotations.Nullable;

/**
 * Where one figure of a card came from.
 *
 * @param instrument the exporter or program that measured it
 * @param estimated it is the sum of the card's workers, and misses any other process
 */
public record Provenance(String source, @Nullable String instrument, boolean estimated) {}
