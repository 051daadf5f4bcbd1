/**
 * The demo's slurmrestd, in the API versions of an older and a newer Slurm release.
 */
package dev.pcmconsole.services.demo.slurm;
