/** The Quotas view. */
package dev.pcmconsole.app.view.quotas;
