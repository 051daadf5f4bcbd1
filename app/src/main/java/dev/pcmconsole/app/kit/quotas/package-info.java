/** How limits and reservations appear in the panes of other rows, and on the Overview and the wall. */
package dev.pcmconsole.app.kit.quotas;
