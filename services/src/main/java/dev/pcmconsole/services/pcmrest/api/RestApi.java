package dev.pcmconsole.services.pcmrest.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** Calls one coordinator's routes. */
public final class RestApi {
    private static final MediaType JSON = MediaType.get("application/json");
    private static final String ROOT = "pcm/v1/";

    private final SourceContext context;

    /** The secrets of cluster records, which a server may quote in any text. */
    private final Redactor secrets = new Redactor();

    public RestApi(SourceContext context) {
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
        return context.http().read(httpRequest(request), new Envelope(request.route(), secrets)::open);
    }

    public JsonNode write(RouteRequest request) throws SourceException {
        return context.http().write(httpRequest(request), new Envelope(request.route(), secrets)::open);
    }

    private Request httpRequest(RouteRequest request) throws SourceException {
        boolean rooted = context.http().url("").build().encodedPath().endsWith("/" + ROOT);
        HttpUrl.Builder url = context.http().url((rooted ? "" : ROOT) + request.route().path);
        for (String value : request.pathValues()) {
            // These would vanish from the path, and the request would reach another route.
            if (value.matches("\\.{0,2}")) {
                throw SourceException.error(Message.of("rest.badPathValue", request.route().path, value));
            }
            url.addPathSegment(value);
        }
        request.query().forEach(url::addQueryParameter);
        Request.Builder http = new Request.Builder().url(url.build()).method(request.route().method, body(request));
        context.credentials()
                .token()
                .ifPresent(token -> http.header("Authorization", "Bearer " + token.replaceFirst("(?i)^bearer +", "")));
        return http.build();
    }

    /** The body has a fixed length, since the server ignores a chunked one. */
    private static @Nullable RequestBody body(RouteRequest request) {
        ObjectNode body = request.body();
        if (body != null) {
            return RequestBody.create(body.toString().getBytes(StandardCharsets.UTF_8), JSON);
        }
        return request.route().method.equals("POST") ? RequestBody.create(new byte[0]) : null;
    }
}
