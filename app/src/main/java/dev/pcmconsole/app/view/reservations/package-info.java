/** The Reservations view, with its timeline. */
package dev.pcmconsole.app.view.reservations;
