/** The Alerts view, with acknowledging and silencing. */
package dev.pcmconsole.app.view.alerts;
