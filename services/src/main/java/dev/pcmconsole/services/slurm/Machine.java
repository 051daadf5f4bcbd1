package dev.pcmconsole.services.slurm;

import dev.pcmconsole.model.site.Node;

/**
 * A node, with what only its partitions' sums need.
 *
 * @param busy whether any job is on it
 */
record Machine(Node node, boolean busy, long dcus) {}
