package dev.pcmconsole.services.config;

import dev.pcmconsole.model.gpu.IdleRule;
import dev.pcmconsole.model.merge.TenantAliases;
import java.nio.file.Path;
import java.util.List;

/**
 * A checked configuration.
 *
 * @param demo its servers are the demo's, so everything shown must say DEMO
 */
public record Config(
        Path file,
        boolean demo,
        boolean readOnly,
        List<Connection> connections,
        TenantAliases aliases,
        IdleRule idle,
        Operations operations) {
    public static final int VERSION = 1;

    /** The same with every connection read-only. */
    public Config asReadOnly() {
        List<Connection> locked = connections.stream()
                .map(connection ->
                        ConnectionBuilder.builder(connection).readOnly(true).build())
                .toList();
        return new Config(file, demo, true, locked, aliases, idle, operations);
    }
}
