/** Finished tasks and hours of use for a whole federation, from accounting where there is one and else from the history. */
package dev.pcmconsole.services.archive;
