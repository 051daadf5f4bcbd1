package dev.pcmconsole.model.ai;

import java.util.List;

/** One entry of a cluster's resource spec, often a card with the cores, memory and storage that go with it. */
public record Resource(Usage usage, List<Usage> base) {}
