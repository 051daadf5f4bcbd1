/** The time bar, and all else by which the window goes to a past moment and back. */
package dev.pcmconsole.app.shell.replay;
