package dev.pcmconsole.services.demo.world;

/** One machine, as built. {@code position} counts through the whole site, {@code index} within the pool. */
public record Node(String name, int position, Pool pool, int index) {}
