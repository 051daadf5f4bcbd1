/**
 * Reads cards from a Prometheus. {@code Exporters} is the table of each exporter's metrics and labels, and the rest
 * builds the queries from it and turns the replies into cards, workers and past samples.
 */
package dev.pcmconsole.services.prometheus;
