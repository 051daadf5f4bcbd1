/** The Queues view. */
package dev.pcmconsole.app.view.queues;
