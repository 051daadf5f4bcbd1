/** Time charts, drawn straight into pixels, and the series that feed them. */
package dev.pcmconsole.app.kit.chart;
