/** The one table that every kind of row uses: filter, order, selection, columns and exports. */
package dev.pcmconsole.app.kit.table;
