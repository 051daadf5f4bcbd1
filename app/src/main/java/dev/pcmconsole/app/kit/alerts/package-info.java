/** How an alert is shown wherever it appears. */
package dev.pcmconsole.app.kit.alerts;
