/**
 * Model services with their instances, endpoints and traffic, and the actions on them. The quotas and node cards that
 * Kubernetes reports are here too.
 */
package dev.pcmconsole.model.serving;
