/** The Serving view, and the forms that change a serving job. */
package dev.pcmconsole.app.view.serving;
