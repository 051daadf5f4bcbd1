package dev.pcmconsole.services.source;

import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.Http;
import dev.pcmconsole.services.secret.Credentials;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.ssh.Shells;
import java.time.Clock;
import java.util.Map;

/**
 * What a source is given to work with.
 *
 * @param credentials the connection's {@code token} or {@code password}
 * @param redactor to be told of any other secret that the source reads
 * @param shells for running commands, over the connection's {@code ssh} or on this machine
 */
public record SourceContext(
        Clock clock,
        Http http,
        Credentials credentials,
        Clusters clusters,
        Map<String, String> environment,
        Redactor redactor,
        Shells shells) {

    /** A context for a connection without {@code ssh}. */
    public SourceContext(
            Clock clock,
            Http http,
            Credentials credentials,
            Clusters clusters,
            Map<String, String> environment,
            Redactor redactor) {
        this(
                clock,
                http,
                credentials,
                clusters,
                environment,
                redactor,
                new Shells(null, false, environment, clock, Connection.DEFAULT_TIMEOUT));
    }
}
