/** Starts JavaFX, and puts the shell on a screen or into a picture. */
package dev.pcmconsole.app.shell.window;
