/** Jobs on any kind of cluster, with their states and requests. */
package dev.pcmconsole.model.task;
