/** The dialogs that add, edit, test and remove a connection. */
package dev.pcmconsole.app.kit.connections;
