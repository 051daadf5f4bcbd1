/** The list of views. Each has a package below this one, and reaches another only by a link to a row. */
package dev.pcmconsole.app.view;
