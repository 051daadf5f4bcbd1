/** Reaches Slurm by running its commands, over SSH or on this machine, and gives their answers the shape of its JSON. */
package dev.pcmconsole.services.slurm.commands;
