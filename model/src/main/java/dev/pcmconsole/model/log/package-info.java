/** Turns a program's raw output into coloured lines for the log viewer. */
package dev.pcmconsole.model.log;
