package dev.pcmconsole.services.source;

import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.Http;
import dev.pcmconsole.services.http.Proxies;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.http.RetryAfter;
import dev.pcmconsole.services.secret.Credentials;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.secret.SecretReader;
import dev.pcmconsole.services.ssh.Shells;
import dev.pcmconsole.services.trace.Trace;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** Opens sources with what they share: the clock, the HTTP pool, the proxies and the memory of secrets. */
public final class SourceOpener {
    private final Clock clock;
    private final SecretReader secrets;
    private final ReplyLimits limits;
    private final Redactor redactor;
    private final Function<Connection, Trace> traces;
    private final Map<String, String> environment;
    private final Proxies proxies;
    private final SharedClusters clusters = new SharedClusters(this::open);
    private @Nullable OkHttpClient sharedClient;

    /** An open source, with its settings and the context that it was given. */
    public record Opened(Connection connection, Source source, SourceContext context) implements AutoCloseable {
        public <C> Optional<C> capability(Class<C> type) {
            return Optional.of(source).filter(type::isInstance).map(type::cast);
        }

        @Override
        public void close() {
            context.http().close();
            source.close();
            context.shells().close();
        }
    }

    public SourceOpener(Clock clock, Map<String, String> environment, ReplyLimits limits) {
        this(clock, environment, limits, new Redactor(), any -> Trace.OFF);
    }

    private SourceOpener(
            Clock clock,
            Map<String, String> environment,
            ReplyLimits limits,
            Redactor redactor,
            Function<Connection, Trace> traces) {
        this.redactor = redactor;
        this.traces = traces;
        this.clock = clock;
        this.secrets = new SecretReader(environment);
        this.limits = limits;
        this.environment = environment;
        proxies = new Proxies(environment);
        proxies.secrets().forEach(redactor::remember);
    }

    /** Another opener, whose sources record their reads. It shares no open source with this one. */
    public SourceOpener recordingTo(Function<Connection, Trace> traceOf) {
        return new SourceOpener(clock, environment, limits, redactor, traceOf);
    }

    /** Names the connections that a source may read through. Those that are left out are closed. */
    public void lend(List<Connection> connections) {
        clusters.configure(connections);
    }

    public Opened open(Connection connection) {
        Credentials credentials = new Credentials(
                connection.token(),
                connection.password(),
                connection.secretHeaders(),
                connection.timeout(),
                secrets,
                redactor,
                clock);
        connection.headers().forEach((name, value) -> {
            if (Masking.isSecretName(name) || name.matches("(?i)authorization|cookie")) {
                redactor.remember(value);
            }
        });
        Shells shells = new Shells(connection.ssh(), connection.tunnelled(), environment, clock, connection.timeout());
        Http http = new Http(
                        this::sharedClient,
                        connection,
                        limits,
                        new RetryAfter(clock),
                        proxies,
                        shells.tunnel().orElse(null),
                        credentials::headers)
                .recordingTo(traces.apply(connection));
        SourceContext context = new SourceContext(clock, http, credentials, clusters, environment, redactor, shells);
        return new Opened(connection, connection.type().open(connection, context), context);
    }

    /** Connections that were open while the computer slept are dead, though nothing has said so. */
    public void reconnect() {
        sharedClient().connectionPool().evictAll();
        clusters.reconnect();
    }

    public Clock clock() {
        return clock;
    }

    public Redactor redactor() {
        return redactor;
    }

    /** Made on first use, off the start-up path. It knows no TLS, so the system's trust store is read only for https. */
    private synchronized OkHttpClient sharedClient() {
        if (sharedClient == null) {
            sharedClient = new OkHttpClient.Builder()
                    .connectionSpecs(List.of(ConnectionSpec.CLEARTEXT))
                    .connectionPool(new ConnectionPool(256, 1, TimeUnit.MINUTES))
                    .build();
        }
        return sharedClient;
    }
}
