/** The limits that sites set on their tenants and users, and which of them stands in a job's way. */
package dev.pcmconsole.model.quota;
