/**
 * Reads shared cards and their workers from TensorFusion's hypervisors, directly or through Kubernetes, and their past
 * from its GreptimeDB.
 */
package dev.pcmconsole.services.tensorfusion;
