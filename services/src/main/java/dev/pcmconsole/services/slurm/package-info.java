/** The Slurm source. It reads a cluster through a transport, and joins the rows, writes and logs of the packages below. */
package dev.pcmconsole.services.slurm;
