package dev.pcmconsole.model;

/** One field of a source's full record, under the source's own name for it. */
public record Fact(String name, String value) {}
