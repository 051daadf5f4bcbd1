/** Turns Slurm's records of jobs, nodes and partitions into rows, in whichever shape a release gives them. */
package dev.pcmconsole.services.slurm.rows;
