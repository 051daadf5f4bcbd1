/**
 * The source for a Kubernetes cluster. Each round brings a mirror of the cluster's objects up to date, and makes the
 * rows from it.
 */
package dev.pcmconsole.services.kubernetes;
