package dev.pcmconsole.services.pcmrest;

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
final class RestApi {
    private static final MediaType JSON = MediaType.get("application/json");
    private static final String ROOT = "pcm/v1/";

    private final SourceContext context;

    /** The secrets of cluster records, which a server may quote in any text. */
    private final Redactor secrets = new Redactor();

    RestApi(SourceContext context) {
        this.context = context;
    }

    Redactor secrets() {
        return secrets;
    }

    Instant now() {
        return context.clock().instant();
    }

    /** Also true if the clock was set back. */
    boolean passed(Duration span, @Nullable Instant since) {
        return since == null || Duration.between(since, now()).abs().compareTo(span) >= 0;
    }

    JsonNode read(Ask ask) throws SourceException {
        if (!ask.route().reads()) {
            throw new IllegalArgumentException(ask + " is a write");
        }
        return context.http().read(request(ask), new Envelope(ask.route(), secrets)::open);
    }

    JsonNode write(Ask ask) throws SourceException {
        return context.http().write(request(ask), new Envelope(ask.route(), secrets)::open);
    }

    private Request request(Ask ask) throws SourceException {
        boolean rooted = context.http().url("").build().encodedPath().endsWith("/" + ROOT);
        HttpUrl.Builder url = context.http().url((rooted ? "" : ROOT) + ask.route().path);
        for (String value : ask.pathValues()) {
            // These would vanish from the path, and the request would reach another route.
            if (value.matches("\\.{0,2}")) {
                throw SourceException.error(Message.of("rest.badPathValue", ask.route().path, value));
            }
            url.addPathSegment(value);
        }
        ask.query().forEach(url::addQueryParameter);
        Request.Builder request = new Request.Builder().url(url.build()).method(ask.route().method, body(ask));
        context.credentials()
                .token()
                .ifPresent(
                        token -> request.header("Authorization", "Bearer " + token.replaceFirst("(?i)^bearer +", "")));
        return request.build();
    }

    /** Of a fixed length, since the server overlooks a chunked body. */
    private static @Nullable RequestBody body(Ask ask) {
        ObjectNode body = ask.body();
        if (body != null) {
            return RequestBody.create(body.toString().getBytes(StandardCharsets.UTF_8), JSON);
        }
        return ask.route().method.equals("POST") ? RequestBody.create(new byte[0]) : null;
    }
}
