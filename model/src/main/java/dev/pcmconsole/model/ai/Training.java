package dev.pcmconsole.model.ai;

/** The three choices under which an adapter files its algorithms. */
public record Training(String resourceType, String taskType, String dataset) {}
