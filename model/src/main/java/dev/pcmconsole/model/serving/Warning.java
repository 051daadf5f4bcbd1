package dev.pcmconsole.model.serving;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A Kubernetes event of the type Warning.
 *
 * @param subject the object that it is about, as {@code Pod/name}
 */
public record Warning(@Nullable Instant time, String subject, String reason, String message, long count) {}
