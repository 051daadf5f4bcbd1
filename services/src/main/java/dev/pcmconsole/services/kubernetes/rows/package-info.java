/**
 * Joins the mirrored objects into the rows of nodes, tenants, training jobs and serving jobs. It does no I/O.
 */
package dev.pcmconsole.services.kubernetes.rows;
