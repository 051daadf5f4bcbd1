/** The Audit log view. */
package dev.pcmconsole.app.view.audit;
