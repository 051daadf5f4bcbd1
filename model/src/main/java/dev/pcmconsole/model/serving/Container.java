package dev.pcmconsole.model.serving;

import org.jspecify.annotations.Nullable;

/** A container of a job's pod template. */
public record Container(String name, @Nullable String image) {}
