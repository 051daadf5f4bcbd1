/** Writing and showing notes: those of a shift, and those of acknowledgements and silences. */
package dev.pcmconsole.app.kit.notes;
