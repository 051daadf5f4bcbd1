/** Holds what the coordinator's routes last said of clusters, queues, tasks and instances, and makes rows of it. */
package dev.pcmconsole.services.pcmrest.rows;
