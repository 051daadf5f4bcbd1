/**
 * The simulation of the demo's sites: jobs arrive, are scheduled, load their cards and end as the clock moves. It
 * knows nothing of the servers that show it.
 */
package dev.pcmconsole.services.demo.world;
