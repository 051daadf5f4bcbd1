/** What the history holds: changes of state between one fleet and the next, GPU use over time, and the handover. */
package dev.pcmconsole.model.event;
