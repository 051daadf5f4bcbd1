/** Reads the loosely typed times and figures that both of the coordinator's interfaces send. */
package dev.pcmconsole.services.pcm;
