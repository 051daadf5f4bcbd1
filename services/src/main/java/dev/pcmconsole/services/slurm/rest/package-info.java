/** The transport over slurmrestd: API versions, credentials, the shape of each request, and what its errors mean. */
package dev.pcmconsole.services.slurm.rest;
