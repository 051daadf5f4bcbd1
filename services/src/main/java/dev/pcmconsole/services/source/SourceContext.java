package dev.pcmconsole.services.source;

import dev.pcmconsole.services.http.Http;
import dev.pcmconsole.services.secret.Credentials;
import dev.pcmconsole.services.secret.Redactor;
import java.time.Clock;
import java.util.Map;

/**
 * What a source is given to work with.
 *
 * @param credentials the connection's {@code token}
 * @param redactor to be told of any other secret that the source reads
 */
public record SourceContext(
        Clock clock,
        Http http,
        Credentials credentials,
        Clusters clusters,
        Map<String, String> environment,
        Redactor redactor) {}
