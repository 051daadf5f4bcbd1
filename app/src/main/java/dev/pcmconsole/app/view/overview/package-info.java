/** The Overview: the state of the federation on one screen. */
package dev.pcmconsole.app.view.overview;
