/** Reads the logs of HPC and AI tasks, which the coordinator gives only as whole texts. */
package dev.pcmconsole.services.pcmrest.logs;
