/** The one path of every write, the audit log that records it, and the reading of logs. */
package dev.pcmconsole.services.action;
