/** The Participants view. */
package dev.pcmconsole.app.view.participants;
