/** Infers why a task waits and in which queues it would start, from limits and free capacity. */
package dev.pcmconsole.model.advice;
