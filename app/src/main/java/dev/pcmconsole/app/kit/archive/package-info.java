/** Reading finished work on demand: the choice of a period, progress with a stop, and the tabs that need it. */
package dev.pcmconsole.app.kit.archive;
