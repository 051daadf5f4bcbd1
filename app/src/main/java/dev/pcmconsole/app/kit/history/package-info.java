/** Reading the history from a view, and the detail pane's tab of a row's events. */
package dev.pcmconsole.app.kit.history;
