package dev.pcmconsole.services.pcmrest.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.secret.Jwt;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.trace.Trace;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** Calls one coordinator's routes. */
public final class RestApi {
    private static final MediaType JSON = MediaType.get("application/json");
    private static final String ROOT = "pcm/v1/";

    private final Connection connection;
    private final SourceContext context;
    private final @Nullable SignIn signIn;

    /** The secrets of cluster records, which a server may quote in any text. */
    private final Redactor secrets = new Redactor();

    public RestApi(Connection connection, SourceContext context) {
        this.connection = connection;
        this.signIn = connection.password() == null ? null : new SignIn(connection, context);
        this.context = context;
    }

    public Redactor secrets() {
        return secrets;
    }

    public Instant now() {
        return context.clock().instant();
    }

    /** Whether so much time has passed. A clock that was set back by as much counts too. */
    public boolean passed(Duration span, @Nullable Instant since) {
        return since == null || Duration.between(since, now()).abs().compareTo(span) >= 0;
    }

    public JsonNode read(RouteRequest request) throws SourceException {
        if (!request.route().reads()) {
            throw new IllegalArgumentException(request + " is a write");
        }
        String token = token();
        try {
            return context.http().read(httpRequest(request, token), envelope(request)::open);
        } catch (SourceException e) {
            if (!dropped(token, e)) {
                throw e;
            }
            return context.http().read(httpRequest(request, token()), envelope(request)::open);
        }
    }

    /** It is sent once, even if its token is refused. */
    public JsonNode write(RouteRequest request) throws SourceException {
        String token = token();
        try {
            return context.http().write(httpRequest(request, token), envelope(request)::open);
        } catch (SourceException e) {
            throw dropped(token, e)
                    ? SourceException.unauthorized(Message.of("rest.signIn.notRepeated", e.reason()))
                    : e;
        }
    }

    /** The route's path on this server: the usual one, unless the connection names another. */
    public String path(Route route) {
        return connection.routes().getOrDefault(route.path, route.path);
    }

    /** The step of {@code doctor} that signs in, if the connection has a password. */
    public Optional<Probe> signInProbe() {
        return Optional.ofNullable(signIn)
                .map(any -> new Probe(
                        Message.of("rest.probe.signIn"),
                        Message.of("rest.probe.signIn.advice"),
                        () -> Jwt.expiry(any.token())
                                .map(end -> Message.of("rest.probe.signIn.until", end))
                                .orElse(Message.of("rest.probe.signIn.done"))));
    }

    private @Nullable String token() throws SourceException {
        return signIn == null ? context.credentials().token().orElse(null) : signIn.token();
    }

    private boolean dropped(@Nullable String token, SourceException failure) {
        return failure.state() == SourceState.UNAUTHORIZED && signIn != null && token != null && signIn.drop(token);
    }

    private Envelope envelope(RouteRequest request) {
        return new Envelope(request.route(), path(request.route()), secrets);
    }

    private Request httpRequest(RouteRequest request, @Nullable String token) throws SourceException {
        String path = path(request.route());
        boolean rooted = context.http().url("").build().encodedPath().endsWith("/" + ROOT);
        HttpUrl.Builder url = path.startsWith("/")
                ? context.http().url("").encodedPath(path)
                : context.http().url((rooted ? "" : ROOT) + path);
        for (String value : request.pathValues()) {
            // These would vanish from the path, and the request would reach another route.
            if (value.matches("\\.{0,2}")) {
                throw SourceException.error(Message.of("rest.badPathValue", path, value));
            }
            url.addPathSegment(value);
        }
        request.query().forEach(url::addQueryParameter);
        Request.Builder http = new Request.Builder().url(url.build()).method(request.route().method, body(request));
        String moved = path.equals(request.route().path) ? "" : " (moved)";
        http.tag(
                Trace.Name.class,
                new Trace.Name(
                        request.route().path + "/*".repeat(request.pathValues().size()) + moved));
        if (token != null) {
            http.header("Authorization", "Bearer " + token.replaceFirst("(?i)^bearer +", ""));
        }
        return http.build();
    }

    /** The body has a fixed length, since the server ignores a chunked one. */
    static RequestBody json(ObjectNode body) {
        return RequestBody.create(body.toString().getBytes(StandardCharsets.UTF_8), JSON);
    }

    private static @Nullable RequestBody body(RouteRequest request) {
        ObjectNode body = request.body();
        if (body != null) {
            return json(body);
        }
        return request.route().method.equals("POST") ? RequestBody.create(new byte[0]) : null;
    }
}
