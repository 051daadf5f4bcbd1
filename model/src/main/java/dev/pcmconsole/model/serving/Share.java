package dev.pcmconsole.model.serving;

/** The percent of a name's requests that one version, or one KServe revision, gets. */
public record Share(String version, int percent) {}
