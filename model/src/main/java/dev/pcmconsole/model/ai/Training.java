package dev.pcmconsole.model.ai;

/** The resource type, task type and data set, which together select a list of an adapter's algorithms. */
public record Training(String resourceType, String taskType, String dataset) {}
