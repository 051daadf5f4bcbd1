/**
 * The source for a coordinator's gRPC interface. It reads participants, tenants and unfinished tasks, and registers
 * participants and tenants.
 */
package dev.pcmconsole.services.pcmgrpc;
