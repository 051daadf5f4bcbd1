/** Connections to the history's database, SQLite or PostgreSQL, and all that differs between the two. */
package dev.pcmconsole.services.store;
