/** The Connections view. */
package dev.pcmconsole.app.view.connections;
