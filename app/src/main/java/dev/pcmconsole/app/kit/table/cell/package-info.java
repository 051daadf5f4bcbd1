/** What a line of a table draws in each column. */
package dev.pcmconsole.app.kit.table.cell;
