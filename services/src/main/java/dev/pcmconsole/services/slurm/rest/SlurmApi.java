package dev.pcmconsole.services.slurm.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.secret.Jwt;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/** Calls slurmrestd in the newest API version that both sides know, one call at a time. */
final class SlurmApi {
    static final Setting USER = Setting.optional("user", Setting.Kind.TEXT, "ops");
    /** The version of Slurm 22.05, which differs most from the others. */
    static final int OLDEST = 38;

    static final int NEWEST = 45;

    private static final String USER_HEADER = "X-SLURM-USER-NAME";
    private static final String TOKEN_HEADER = "X-SLURM-USER-TOKEN";

    private static final int NOT_NEGOTIATED = 0;

    private final Connection connection;
    private final SourceContext context;
    private final Tokens tokens;
    private final Failures failures;
    private volatile int version = NOT_NEGOTIATED;
    private volatile List<String> accounts = List.of();
    private volatile boolean accounting;
    private volatile @Nullable String cluster;

    SlurmApi(Connection connection, SourceContext context, RestTransport.@Nullable TokenIssuer issuer) {
        this.connection = connection;
        this.context = context;
        this.tokens = new Tokens(context, connection.token() == null && !hasOwnHeaders() ? issuer : null);
        this.failures = new Failures(connection, context.credentials(), tokens);
    }

    /** Reads a route that must succeed. What the sink took counts only if this returns. */
    Answer read(RecordSink sink, String... route) throws SourceException {
        Answer answer = get(sink, route);
        if (!answer.succeeded() || !answer.listed()) {
            throw explain(answer);
        }
        return answer;
    }

    /** Reads a route, and leaves it to the caller to judge Slurm's answer. */
    synchronized Answer get(RecordSink sink, String... route) throws SourceException {
        Optional<Answer> answer = call(version(), sink, route);
        if (answer.isEmpty()) {
            // The site has moved to a release without this version.
            version = NOT_NEGOTIATED;
            answer = call(version(), sink, route);
        }
        if (answer.isEmpty()) {
            throw SourceException.error(
                    Message.of("slurm.noRoute", url("slurm", version, route).encodedPath()));
        }
        return answer.get();
    }

    SourceException explain(Answer failed) {
        return failures.explain(failed);
    }

    SourceException explain(WriteAnswer failed) {
        return failures.explain(failed);
    }

    /** Sends a write, once. */
    WriteAnswer write(Request request) throws SourceException {
        String path = request.url().encodedPath();
        Instant sent = context.clock().instant();
        return context.http().write(request, reply -> {
            if (reply.isJson()) {
                JsonNode body = reply.tree();
                // Slurm's answer has one of these, even with no errors. A gateway's JSON proves nothing.
                if (reply.successful() && Stream.of("meta", "errors", "job_id").noneMatch(body::has)) {
                    throw Failures.unknown(Message.of("slurm.notSlurm", path, reply.status()));
                }
                return WriteAnswer.of(
                        path,
                        reply.status(),
                        Duration.between(sent, context.clock().instant()),
                        body);
            }
            SourceException failure = failures.explainText(reply);
            boolean refused = reply.status() / 100 == 4 || failure.state() == SourceState.UNAUTHORIZED;
            throw refused ? failure : Failures.unknown(failure.reason());
        });
    }

    /** The version in use, or 0 before the first answer. Unlike {@link #version}, it makes no call and takes no lock. */
    int versionInUse() {
        return version;
    }

    Tokens tokens() {
        return tokens;
    }

    /** The account that a job would run as, if the connection or its token tells. */
    Optional<String> user() throws SourceException {
        Optional<String> token = tokens.current();
        return connection.text(USER).or(() -> token.flatMap(Jwt::user));
    }

    /** Whom Slurm may have taken the last read for. */
    List<String> accounts() {
        return accounts;
    }

    /** The cluster's name, which replies tell from v0.0.40. */
    @Nullable
    String cluster() {
        return cluster;
    }

    /** Whether the last successful read said that the cluster uses slurmdbd. */
    boolean hasAccounting() {
        return accounting;
    }

    /**
     * Whom Slurm may take a request for; empty if that is unknown. With root's or the SlurmUser's token it acts as the
     * named user. A proxy may drop that name, so the token's own user counts too. Without a token, a proxy supplies the
     * account, and it could be any. A reply's {@code meta.client.user} is no help: it says root for every token.
     */
    List<String> accountsOf(Request request) {
        String token = request.header(TOKEN_HEADER);
        return token == null || hasOwnHeaders()
                ? List.of()
                : Stream.concat(Stream.ofNullable(request.header(USER_HEADER)), Jwt.user(token).stream())
                        .distinct()
                        .toList();
    }

    /** The last number of the version in use, such as 38. */
    synchronized int version() throws SourceException {
        if (version == NOT_NEGOTIATED) {
            Answer ping = negotiate();
            if (!ping.statusOk()) {
                throw explain(ping);
            }
        }
        return version;
    }

    /** Finds the version afresh, and gives the ping that found it. That ping may have failed: its route only has to exist. */
    synchronized Answer negotiate() throws SourceException {
        for (int candidate = NEWEST; candidate >= OLDEST; candidate--) {
            Optional<Answer> ping = call(candidate, new Pings(), "ping");
            if (ping.isPresent()) {
                if (!ping.get().listed() && ping.get().errors().isEmpty()) {
                    throw explain(ping.get());
                }
                version = candidate;
                return ping.get();
            }
        }
        throw SourceException.error(Message.of("slurm.noVersion", connection.address(), label(OLDEST), label(NEWEST)));
    }

    /** A request with the credentials. 22.05 needs both headers, and later releases refuse a bearer beside them. */
    Request.Builder request(int apiVersion, String... route) throws SourceException {
        Headers.Builder headers = new Headers.Builder().add("Accept", "application/json");
        Optional<String> token = tokens.current();
        String user = connection
                .text(USER)
                .or(() -> token.filter(any -> tokens.areIssued()).flatMap(Jwt::user))
                .orElse("");
        if (user.chars().anyMatch(Character::isISOControl)) {
            throw SourceException.error(Message.of("slurm.badUser"));
        }
        if (!user.isEmpty()) {
            headers.addUnsafeNonAscii(USER_HEADER, user);
        }
        token.ifPresent(value -> headers.add(TOKEN_HEADER, value));
        return new Request.Builder().url(url("slurm", apiVersion, route)).headers(headers.build());
    }

    /** Sends a read. It gives nothing if the route does not exist. */
    Optional<Answer> send(Request request, RecordSink sink) throws SourceException {
        Instant sent = context.clock().instant();
        return context.http().read(request, reply -> {
            if (reply.isJson()) {
                Duration waited = Duration.between(sent, context.clock().instant());
                return Optional.of(Answer.read(request.url().encodedPath(), reply, waited, sink));
            }
            if (reply.status() == 404) {
                return Optional.empty();
            }
            throw failures.explainText(reply);
        });
    }

    static String label(int apiVersion) {
        return "v0.0." + apiVersion;
    }

    /** The operator's headers are put on a request later, and would replace the credentials that are set here. */
    private boolean hasOwnHeaders() {
        return Stream.concat(connection.headers().keySet().stream(), connection.secretHeaders().keySet().stream())
                .anyMatch(name -> name.equalsIgnoreCase(USER_HEADER) || name.equalsIgnoreCase(TOKEN_HEADER));
    }

    private Optional<Answer> call(int apiVersion, RecordSink sink, String... route) throws SourceException {
        Request request = request(apiVersion, route).build();
        Optional<Answer> answer = send(request, sink).map(Answer::withoutAccountingErrors);
        accounts = accountsOf(request);
        answer.filter(Answer::succeeded).ifPresent(latest -> {
            accounting = latest.accounting();
            cluster = latest.cluster();
        });
        return answer;
    }

    /** The daemon is {@code slurm} for the controller, or {@code slurmdb}. */
    HttpUrl url(String daemon, int apiVersion, String... route) {
        HttpUrl.Builder url = context.http().url(daemon + "/" + label(apiVersion));
        for (String segment : route) {
            // slurmrestd refuses the bare brackets, commas and colons of an array's tasks.
            url.addEncodedPathSegment(URLEncoder.encode(segment, UTF_8).replace("+", "%20"));
        }
        return url.build();
    }
}
