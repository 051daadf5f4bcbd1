/** Keeps events, alerts, acknowledgements and GPU use in an SQLite file that the consoles of one machine share. */
package dev.pcmconsole.services.history;
