/**
 * The HTTP client that the sources share, with its proxies, TLS, limits on replies, and plain words for each failure.
 * gRPC takes its proxies and TLS from here too.
 */
package dev.pcmconsole.services.http;
