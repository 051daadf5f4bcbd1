package dev.pcmconsole.services.backend;

/**
 * Names a connection as it was configured at one time. Editing the connection gives it a new {@code edition}, so a write
 * that was offered before the edit cannot reach the new server.
 */
public record SourceId(String name, long edition) {}
