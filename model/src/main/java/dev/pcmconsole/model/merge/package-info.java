/**
 * Joins the latest reading of every source into one fleet, and derives the figures that need several sources or the
 * time of a reading. {@link dev.pcmconsole.model.merge.FleetMerge} is the entry point.
 */
package dev.pcmconsole.model.merge;
