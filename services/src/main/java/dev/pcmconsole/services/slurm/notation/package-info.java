/** Parsers for Slurm's own small notations: hostlists, number ranges, GRES and TRES. */
package dev.pcmconsole.services.slurm.notation;
