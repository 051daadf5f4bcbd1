/** The History view: the handover, events and usage. */
package dev.pcmconsole.app.view.history;
