/** What operators write down for each other, and for the people at a site. */
package dev.pcmconsole.model.note;
