/** Reads and stores tokens, and masks secrets in whatever a server sends before a person or a file gets it. */
package dev.pcmconsole.services.secret;
