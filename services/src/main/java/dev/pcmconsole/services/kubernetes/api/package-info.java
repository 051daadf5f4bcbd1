/**
 * Calls to an API server: the kubeconfig, signing in, the kinds of object and their versions, and the server's
 * refusals.
 */
package dev.pcmconsole.services.kubernetes.api;
