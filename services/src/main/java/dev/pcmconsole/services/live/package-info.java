/**
 * The back end that reads real servers: it puts the engine, the alert rules, the history and the audit log together.
 * Only this package knows every source and the demo.
 */
package dev.pcmconsole.services.live;
