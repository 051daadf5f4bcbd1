/** The commands. None loads JavaFX unless it draws. */
package dev.pcmconsole.app.cli;
