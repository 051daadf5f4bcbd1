/** What the source needs from a way of reaching Slurm. The rows, writes and logs know only this, and not REST. */
package dev.pcmconsole.services.slurm.transport;
