/**
 * The demo's Prometheus. It parses a small part of PromQL, and computes each sample from the jobs that held the card.
 */
package dev.pcmconsole.services.demo.prometheus;
