/** Lists of hosts and of numbers in the notation of Slurm and pdsh, such as {@code box[01-12]}. */
package dev.pcmconsole.services.hostlist;
