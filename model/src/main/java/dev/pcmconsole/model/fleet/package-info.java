/** What one source reports, how that source is doing, and the fleet that is merged from all of them. */
package dev.pcmconsole.model.fleet;
