/** Reading the history from a view, the frame of the views of a period, and the detail pane's tab of a row's events. */
package dev.pcmconsole.app.kit.history;
