/**
 * All that the window and the commands know of the back end: a few interfaces that take and return values. Anything
 * that implements them can feed the window.
 */
package dev.pcmconsole.services.backend;
