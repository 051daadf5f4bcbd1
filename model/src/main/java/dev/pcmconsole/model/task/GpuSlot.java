package dev.pcmconsole.model.task;

/** A card that the scheduler gave to a task, as the node's own index. */
public record GpuSlot(String node, int index) {}
