/** What the window remembers between runs, and the file that holds it. */
package dev.pcmconsole.services.state;
