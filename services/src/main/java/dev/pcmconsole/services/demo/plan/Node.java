package dev.pcmconsole.services.demo.plan;

/** One machine. {@code position} is its number within the whole site, and {@code index} within its pool. */
public record Node(String name, int position, Pool pool, int index) {}
