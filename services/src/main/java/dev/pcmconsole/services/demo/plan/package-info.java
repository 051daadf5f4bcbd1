/**
 * What is fixed about the demo's sites: their nodes, queues, tenants, usual jobs and planted faults, for the small and
 * the large federation.
 */
package dev.pcmconsole.services.demo.plan;
