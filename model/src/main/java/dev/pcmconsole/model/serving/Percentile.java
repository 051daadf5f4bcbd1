package dev.pcmconsole.model.serving;

/**
 * A percentile of response times.
 *
 * @param over the true value lies beyond the histogram's last bound, which is what {@code seconds} then holds
 */
public record Percentile(double seconds, boolean over) {}
