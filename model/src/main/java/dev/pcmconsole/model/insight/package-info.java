/** Summaries of a whole fleet: its totals, how current its data is, and whether its sources are answering. */
package dev.pcmconsole.model.insight;
