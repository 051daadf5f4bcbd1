/** Groups of a table's rows: what to group by, the counts and sums, and the heading that shows them. */
package dev.pcmconsole.app.kit.group;
