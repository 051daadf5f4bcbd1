package dev.pcmconsole.services.source;

import dev.pcmconsole.services.http.Http;
import dev.pcmconsole.services.secret.Credentials;
import java.time.Clock;

/**
 * What the engine lends to one source.
 *
 * @param credentials the connection's {@code token}
 */
public record SourceContext(Clock clock, Http http, Credentials credentials) {}
