/** A job's output, read through a mount or a command, since slurmrestd serves none. */
package dev.pcmconsole.services.slurm.logs;
