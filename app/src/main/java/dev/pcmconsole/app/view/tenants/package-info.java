/** The Tenants view. */
package dev.pcmconsole.app.view.tenants;
