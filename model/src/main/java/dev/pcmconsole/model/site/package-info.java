/** Participants, their tenants, queues and nodes, and the capacity of each. */
package dev.pcmconsole.model.site;
