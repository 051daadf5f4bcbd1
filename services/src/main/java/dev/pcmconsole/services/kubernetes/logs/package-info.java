/**
 * Reads and follows the logs of containers through the API server.
 */
package dev.pcmconsole.services.kubernetes.logs;
