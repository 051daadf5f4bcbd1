/** Submit, cancel, hold, release, drain and resume: when each is allowed, and how to tell whether it took effect. */
package dev.pcmconsole.services.slurm.writes;
