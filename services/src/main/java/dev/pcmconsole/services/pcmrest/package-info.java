/** The source for a coordinator's REST interface: its settings, its round of reading and its checks for doctor. */
package dev.pcmconsole.services.pcmrest;
