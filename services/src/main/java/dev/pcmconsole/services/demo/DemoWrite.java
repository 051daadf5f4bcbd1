package dev.pcmconsole.services.demo;

/**
 * A write request that reached the demo, whether or not it was accepted.
 *
 * @param connection the connection's name in the configuration
 * @param route the HTTP method, path and query, or the full name of a gRPC method
 * @param body the body as sent, or a gRPC message as text
 */
public record DemoWrite(String connection, String route, String body) {}
