/** The Tasks view. */
package dev.pcmconsole.app.view.tasks;
