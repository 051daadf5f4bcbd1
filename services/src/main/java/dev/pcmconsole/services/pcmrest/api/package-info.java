/** Calls the coordinator's REST routes, and takes payloads out of the several forms of reply that coordinators send. */
package dev.pcmconsole.services.pcmrest.api;
