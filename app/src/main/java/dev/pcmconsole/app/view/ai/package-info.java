/** The AI resources view: clusters, their training tasks, and an adapter's library. */
package dev.pcmconsole.app.view.ai;
