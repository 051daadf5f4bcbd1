package dev.pcmconsole.services.pcmrest.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.http.Proxies;
import dev.pcmconsole.services.http.Reply;
import dev.pcmconsole.services.secret.Jwt;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.trace.Trace;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/** Trades a user's password for a token, and does so again before the token ends or after it is refused. */
public final class SignIn {
    public static final Setting USER = Setting.optional("user", Setting.Kind.TEXT, "ops");
    public static final Setting PATH = Setting.optional("signInPath", Setting.Kind.ROUTE, "/jcc-admin/admin/login");

    /** A sign-in that fails, or a route that refuses every token, must not cause a sign-in at every call. */
    private static final Duration PAUSE = Duration.ofMinutes(1);

    /** With these statuses, the server has not judged the password. */
    private static final Set<Integer> NO_VERDICT = Set.of(404, 405, 408, 429);

    private record Token(String value, Instant renewAt, Instant end) {}

    private final Connection connection;
    private final SourceContext context;
    private @Nullable Token token;
    private Instant lastDropped = Instant.EPOCH;

    SignIn(Connection connection, SourceContext context) {
        this.connection = connection;
        this.context = context;
    }

    /** Whether nobody on the way could read a password that is sent there. It looks up no name. */
    public static boolean isPrivate(HttpUrl server, boolean tunnelled) {
        return server.isHttps() || tunnelled || Proxies.isThisMachine(server.host());
    }

    synchronized String token() throws SourceException {
        Instant now = context.clock().instant();
        Token held = token;
        if (held != null && now.isBefore(held.renewAt())) {
            return held.value();
        }
        try {
            held = signIn();
        } catch (SourceException e) {
            if (held == null || !now.isBefore(held.end())) {
                throw e;
            }
            // The old token still serves.
            held = new Token(held.value(), Collections.min(List.of(now.plus(PAUSE), held.end())), held.end());
        }
        token = held;
        return held.value();
    }

    /** Gives up a token that the coordinator has refused, and tells whether the next call will have another. */
    synchronized boolean drop(String refused) {
        if (token == null || !token.value().equals(refused)) {
            return true;
        }
        Instant now = context.clock().instant();
        if (Duration.between(lastDropped, now).abs().compareTo(PAUSE) < 0) {
            return false;
        }
        lastDropped = now;
        token = null;
        return true;
    }

    private Token signIn() throws SourceException {
        if (!isPrivate(connection.endpoint(), connection.tunnelled())) {
            throw SourceException.error(Message.of("rest.signIn.inClear"));
        }
        String password = context.credentials().password();
        ObjectNode body = JsonFields.object().put("username", user()).put("password", password);
        Request request = new Request.Builder()
                .url(connection.endpoint().newBuilder().encodedPath(path()).build())
                .tag(Trace.Name.class, new Trace.Name("sign-in"))
                .post(RestApi.json(body))
                .build();
        String value;
        try {
            value = context.http().readOnce(request, reply -> tokenIn(reply, password));
        } catch (SourceException e) {
            if (e.state() != SourceState.UNAUTHORIZED) {
                context.credentials().failed(password, e, PAUSE);
            }
            throw e;
        }
        context.redactor().remember(value);
        Instant now = context.clock().instant();
        // If the clocks disagree so far that a new token has already ended, only a refusal can tell its end.
        return Jwt.expiry(value)
                .filter(now::isBefore)
                .map(end ->
                        new Token(value, end.minus(Duration.between(now, end).dividedBy(10)), end))
                .orElseGet(() -> new Token(value, Instant.MAX, Instant.MAX));
    }

    private String tokenIn(Reply reply, String password) throws SourceException {
        int status = reply.expecting(RouteKeys.SIGN_IN).status();
        if (status == 404 || status == 405) {
            throw SourceException.error(Message.of("rest.signIn.notThere", path(), status));
        }
        if (status >= 500 || NO_VERDICT.contains(status)) {
            // Its text is left out, since it may quote the request in a form that masking does not know.
            throw SourceException.error(Message.of("rest.signIn.failed", path(), status));
        }
        JsonNode body = bodyOf(reply);
        String value = JsonFields.firstOf(JsonFields.text(body.path("data"), "token"), JsonFields.text(body, "token"))
                .replaceFirst("(?i)^bearer +", "");
        if (reply.successful() && value.matches("[!-~]+")) {
            return value;
        }
        String words = JsonFields.firstOf(
                        JsonFields.text(body, "message"), JsonFields.text(body, "msg"), "HTTP " + status)
                .replace(password, Masking.MASK);
        // Without a token, even a reply that claims success may be a refusal in a form that is not known here.
        Message reason = Message.of(
                "rest.signIn.refused",
                user(),
                Masking.excerpt(context.redactor().text(words)));
        context.credentials().refused(password, reason);
        throw SourceException.unauthorized(reason);
    }

    private static JsonNode bodyOf(Reply reply) throws SourceException {
        try {
            return reply.isJson() ? reply.tree() : MissingNode.getInstance();
        } catch (IOException broken) {
            return MissingNode.getInstance();
        }
    }

    private String user() {
        return connection.text(USER).orElseThrow();
    }

    private String path() {
        return connection.text(PATH).orElse(PATH.example()).replaceFirst("^/?", "/");
    }
}
