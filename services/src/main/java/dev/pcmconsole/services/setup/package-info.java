/** Changes the configuration's connections from the window, and applies the change to the running engine. */
package dev.pcmconsole.services.setup;
