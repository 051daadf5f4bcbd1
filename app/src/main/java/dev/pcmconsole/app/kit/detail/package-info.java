/** The pane beside a table that describes the chosen row, and its tabs. */
package dev.pcmconsole.app.kit.detail;
