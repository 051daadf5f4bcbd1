/**
 * The demo's gRPC coordinator, with its participants, heartbeats and sub-tasks.
 */
package dev.pcmconsole.services.demo.grpc;
