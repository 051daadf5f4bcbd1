/** The log viewer, which follows, searches and saves a log. */
package dev.pcmconsole.app.kit.logs;
