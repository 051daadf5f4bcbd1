/** What holds a cluster's jobs back: the limits of its accounts and QOS, fair shares and reservations. */
package dev.pcmconsole.services.slurm.limits;
