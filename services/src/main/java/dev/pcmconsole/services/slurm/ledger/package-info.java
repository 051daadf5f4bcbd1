/** Reads finished jobs from slurmdbd on demand, in windows of time that spare the server. */
package dev.pcmconsole.services.slurm.ledger;
