/** Parsers for Slurm's own small notations, such as GRES and TRES. */
package dev.pcmconsole.services.slurm.notation;
