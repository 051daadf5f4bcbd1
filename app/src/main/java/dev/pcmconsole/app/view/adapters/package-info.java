/** The Adapters view. */
package dev.pcmconsole.app.view.adapters;
