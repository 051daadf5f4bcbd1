/** The wiring: where the process starts, and where the live back end is handed to the commands and the window. */
package dev.pcmconsole.app;
