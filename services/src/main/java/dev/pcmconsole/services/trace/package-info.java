/** Records what servers answered, as shapes without values, for a report that is safe to hand on. */
package dev.pcmconsole.services.trace;
