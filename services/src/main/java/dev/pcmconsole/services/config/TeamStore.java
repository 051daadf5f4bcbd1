package dev.pcmconsole.services.config;

import dev.pcmconsole.services.secret.SecretRef;
import org.jspecify.annotations.Nullable;

/**
 * The PostgreSQL database in which a team keeps its history.
 *
 * @param host an IPv6 address is in brackets
 * @param follow the sources that the team's recorder reads are taken from there
 */
public record TeamStore(
        String host,
        int port,
        String database,
        String user,
        @Nullable SecretRef password,
        @Nullable TlsFiles tls,
        boolean follow) {
    public String address() {
        return host + ":" + port + "/" + database;
    }
}
