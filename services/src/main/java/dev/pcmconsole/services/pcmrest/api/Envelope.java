package dev.pcmconsole.services.pcmrest.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.http.Reply;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Stream;

/** Takes the payload out of a reply, in each of the forms that coordinators are known or thought to send. */
record Envelope(Route route, String path, Redactor secrets) {
    private static final int SUCCESS = 200;
    private static final Set<Long> BAD_TOKEN = Set.of(401L, 100_003L);

    /** All that is left of a reply whose list was left out for being empty. */
    private static final Set<String> BESIDE_A_LIST = Set.of(
            "code",
            "msg",
            "message",
            "data",
            "traceId",
            "success",
            "errorMsg",
            "error",
            "total",
            "pageNum",
            "pageSize");

    JsonNode open(Reply reply) throws IOException, SourceException {
        int status = reply.expecting(RouteKeys.of(route)).status();
        if (status == 404 || status == 405) {
            throw new NotOffered(path);
        }
        if (status == 401 || status == 403) {
            throw reply.unexpected();
        }
        if (!reply.isJson()) {
            return plain(reply);
        }
        JsonNode body = reply.tree();
        if (status >= 500) {
            throw unclear(Message.of("source.unexpectedReply", path, status, words(body)));
        }
        JsonNode payload = unwrap(body);
        if (!reply.successful()) {
            throw refused(words(body));
        }
        // The coordinator says "message" only beside a code, so without one it is a gateway that speaks.
        if (!isEnvelope(body) && body.has("message")) {
            throw unclear(Message.of("source.unexpectedReply", path, status, words(body)));
        }
        if (route.list != null && !holdsList(body, payload, route.list)) {
            throw SourceException.error(
                    Message.of("rest.noList", path, Masking.excerpt(secrets.text(body.toString()))));
        }
        return payload;
    }

    /**
     * An empty list may be null or left out. Only the envelope or the page's own fields then show that the reply is the
     * coordinator's, and without them every row would be taken for gone.
     */
    private static boolean holdsList(JsonNode body, JsonNode payload, String field) {
        JsonNode list = payload.path(field);
        if (payload.isArray() || list.isArray() || list.isNull()) {
            return true;
        }
        return payload.isObject()
                && payload.propertyStream().allMatch(other -> BESIDE_A_LIST.contains(other.getKey()))
                && (isEnvelope(body) || payload.has("total") || payload.has("pageNum"))
                && !payload.hasNonNull("data");
    }

    private static boolean isEnvelope(JsonNode body) {
        return body.path("code").isIntegralNumber() || body.path("success").isBoolean();
    }

    private static boolean reportsError(JsonNode body) {
        return Stream.of(body.path("error"), body.path("errors"))
                .anyMatch(error -> !error.isEmpty()
                        || error.asBoolean()
                        || (error.isTextual() && !error.asText().isBlank()));
    }

    /** A route without the envelope answers a write with nothing, and bad input with a line of text. */
    private JsonNode plain(Reply reply) throws IOException, SourceException {
        String text = reply.excerpt();
        if (reply.successful() && (text.equals("null") ? route.list == null : text.isEmpty() && !route.reads())) {
            return MissingNode.getInstance();
        }
        if (reply.status() == 400 && !text.isEmpty() && !text.startsWith("<")) {
            throw refused(secrets.text(text));
        }
        Message reason = reply.status() == 413
                ? Message.of("rest.tooLarge")
                : secrets.message(reply.unexpected().reason());
        throw reply.successful() || reply.status() >= 500 ? unclear(reason) : SourceException.error(reason);
    }

    /** A payload may be bare, beside the code, or inside a second envelope. A "code" that is a string is an algorithm's source, and no status. */
    private JsonNode unwrap(JsonNode body) throws SourceException {
        JsonNode code = body.path("code");
        if (code.isIntegralNumber() && BAD_TOKEN.contains(code.asLong())) {
            throw SourceException.unauthorized(Message.of("rest.refusedToken", words(body)));
        }
        if ((code.isIntegralNumber() && code.asLong() != SUCCESS)
                || !body.path("success").asBoolean(true)
                || reportsError(body)) {
            throw refused(words(body));
        }
        return code.isIntegralNumber() && body.hasNonNull("data") ? unwrap(body.get("data")) : body;
    }

    private String words(JsonNode body) {
        String text = JsonFields.firstOf(
                JsonFields.text(body, "msg"),
                JsonFields.text(body, "message"),
                JsonFields.text(body, "errorMsg"),
                JsonFields.text(body, "error"),
                body.toString());
        return Masking.excerpt(secrets.text(text));
    }

    private SourceException refused(String words) {
        return !route.reads() && UnknownOutcome.toldBy(words)
                ? unclear(Message.verbatim(words))
                : new Refused(Message.of("rest.refused", path, words));
    }

    private SourceException unclear(Message reason) {
        return route.reads()
                ? SourceException.error(reason)
                : new UnknownOutcome(Message.of("action.noAnswer", reason));
    }
}
