/** Rows as CSV and JSON, for the window and the commands alike. */
package dev.pcmconsole.app.kit.export;
