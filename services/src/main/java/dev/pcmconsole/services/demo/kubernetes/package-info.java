/**
 * The demo's Kubernetes API server, with just enough of the controllers and kubelets for its serving jobs to react to
 * a change.
 */
package dev.pcmconsole.services.demo.kubernetes;
