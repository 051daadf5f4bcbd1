/** Ready messages for the people at a site or a tenant, to copy or mail. */
package dev.pcmconsole.app.kit.contacts;
