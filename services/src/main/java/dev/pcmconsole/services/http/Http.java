package dev.pcmconsole.services.http;

import static java.net.HttpURLConnection.HTTP_PROXY_AUTH;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import dev.pcmconsole.services.ssh.Tunnel;
import dev.pcmconsole.services.trace.Trace;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.Handshake;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** One connection's HTTP/1.1 client, with its timeout, its TLS files, its proxy and the reply limits. */
public final class Http implements AutoCloseable {
    private static final int MOST_REDIRECTS = 3;
    private static final Set<Integer> BUSY = Set.of(429, 503);
    private static final Set<Integer> GATEWAY_ERRORS = Set.of(502, 503, 504);

    private final Transport transport;
    private final Connection connection;
    private final ReplyLimits limits;
    private final RetryAfter retryAfter;
    private final SecretHeaders secretHeaders;
    private final Trace trace;
    private final Set<Call> inFlight = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    /** Reads a reply while it arrives. */
    public interface Reader<T> {
        T read(Reply reply) throws IOException, SourceException;
    }

    /** Gives the values of a connection's secret headers as they are now. */
    public interface SecretHeaders {
        Map<String, String> read() throws SourceException;
    }

    /** A client that uses no proxy and no secret headers. All connections share the pool and the threads of {@code shared}. */
    public Http(Supplier<OkHttpClient> shared, Connection connection, ReplyLimits limits, RetryAfter retryAfter) {
        this(shared, connection, limits, retryAfter, Proxies.NONE, null, Map::of);
    }

    public Http(
            Supplier<OkHttpClient> shared,
            Connection connection,
            ReplyLimits limits,
            RetryAfter retryAfter,
            Proxies proxies,
            @Nullable Tunnel tunnel,
            SecretHeaders secretHeaders) {
        this(new Transport(shared, connection, proxies, tunnel), limits, retryAfter, secretHeaders, Trace.OFF);
    }

    private Http(
            Transport transport, ReplyLimits limits, RetryAfter retryAfter, SecretHeaders secretHeaders, Trace trace) {
        this.trace = trace;
        this.transport = transport;
        this.secretHeaders = secretHeaders;
        this.connection = transport.connection();
        this.limits = limits;
        this.retryAfter = retryAfter;
    }

    /**
     * A client with the same rules for a server that is found later, over a transport that brings its own TLS. The
     * proxy is the environment's, whatever the transport was built with.
     */
    public Http over(HttpUrl server, OkHttpClient transport) {
        return new Http(this.transport.over(server, transport, null), limits, retryAfter, secretHeaders, trace);
    }

    /** The same with given TLS, which is null for plain HTTP, and a given proxy. With no proxy, the environment decides. */
    public Http over(HttpUrl server, @Nullable ClientTls tls, @Nullable ProxyServer proxy) {
        return new Http(transport.over(server, tls, proxy), limits, retryAfter, secretHeaders, trace);
    }

    /** The same client, which records its reads, and those of the clients made from it. */
    public Http recordingTo(Trace other) {
        return new Http(transport, limits, retryAfter, secretHeaders, other);
    }

    /** Where the connection's reads are recorded, also those that are not HTTP. */
    public Trace trace() {
        return trace;
    }

    /** The connection's URL with a path added, such as {@code api/v1/query}. */
    public HttpUrl.Builder url(String path) {
        return connection.endpoint().newBuilder().addPathSegments(path);
    }

    /** A client with the same limits for a second server of the connection. Its owner closes it. */
    public Http at(HttpUrl other) {
        return new Http(transport.at(other), limits, retryAfter.forAnotherServer(), secretHeaders, trace);
    }

    /** The proxy that this connection goes through, if any. */
    public Optional<ProxyServer> proxy() throws SourceException {
        return transport.proxy();
    }

    /** The tunnel that this connection goes through, logged in. It takes the place of any proxy. Blocks. */
    public Optional<Tunnel> tunnel() throws SourceException {
        return transport.openTunnel();
    }

    /** Makes a TLS connection as a read would, and sends no request over it. */
    public Handshake shakeHands() throws SourceException {
        AtomicReference<@Nullable Handshake> made = new AtomicReference<>();
        Call call = client().newBuilder()
                .connectionPool(new ConnectionPool(0, 1, TimeUnit.SECONDS))
                // A gRPC server may refuse a client that does not offer HTTP/2.
                .protocols(List.of(Protocol.HTTP_2, Protocol.HTTP_1_1))
                .addNetworkInterceptor(chain -> {
                    made.set(requireNonNull(chain.connection()).handshake());
                    chain.call().cancel();
                    throw new IOException("No request is wanted");
                })
                .build()
                .newCall(new Request.Builder().url(connection.endpoint()).build());
        try {
            track(call).execute().close();
        } catch (IOException e) {
            if (made.get() == null) {
                throw explain(e, call);
            }
        } finally {
            inFlight.remove(call);
        }
        return requireNonNull(made.get());
    }

    public ReplyLimits limits() {
        return limits;
    }

    /** For a source that has a transport of its own. */
    public RetryAfter retryAfter() {
        return retryAfter;
    }

    /**
     * Sends a request that changes nothing. Only a redirect within the same server is followed. After a short
     * {@code Retry-After} it is sent once more.
     */
    public <T> T read(Request request, Reader<T> reader) throws SourceException {
        return exchange(client(), request, reader, MOST_REDIRECTS, false);
    }

    /** Sends a request that changes nothing but must not be repeated, such as a password: no retry and no redirect. */
    public <T> T readOnce(Request request, Reader<T> reader) throws SourceException {
        return exchange(new SendOnce().client(client()), request, reader, 0, false);
    }

    /** Reads a reply that may go on for ever, and may fall silent for so long. Zero allows any silence. */
    public <T> T follow(Request request, Duration silence, Reader<T> reader) throws SourceException {
        return exchange(
                client().newBuilder()
                        .callTimeout(Duration.ZERO)
                        .readTimeout(silence)
                        .build(),
                request,
                reader,
                0,
                true);
    }

    /**
     * Sends a request that changes something, once: no retry and no redirect. Once any of it has left, a broken
     * exchange or a gateway's error is an {@link UnknownOutcome}. So should be any reply that the reader cannot make
     * out.
     */
    public <T> T write(Request request, Reader<T> reader) throws SourceException {
        if (connection.readOnly()) {
            throw SourceException.error(Message.of("action.readOnlyConnection", connection.name()));
        }
        return deliver(request, reader);
    }

    /** The same for a notification, which {@code notify: true} asks for even of a console that is read-only. */
    public <T> T deliver(Request request, Reader<T> reader) throws SourceException {
        SendOnce once = new SendOnce();
        Call call = track(once.client(client()).newCall(withHeaders(request)));
        try (Response response = call.execute()) {
            Reply reply = reply(response, null);
            if (GATEWAY_ERRORS.contains(reply.status()) && !reply.isJson()) {
                throw new UnknownOutcome(
                        Message.of("action.noAnswer", reply.unexpected().reason()));
            }
            return reader.read(reply);
        } catch (IOException e) {
            SourceException failure = explain(e, call);
            throw once.began() ? new UnknownOutcome(Message.of("action.noAnswer", failure.reason())) : failure;
        } finally {
            inFlight.remove(call);
        }
    }

    @Override
    public void close() {
        closed = true;
        inFlight.forEach(Call::cancel);
        transport.dropIdleConnections();
    }

    private <T> T exchange(OkHttpClient sender, Request first, Reader<T> reader, int mostRedirects, boolean stream)
            throws SourceException {
        Request request = withHeaders(first);
        int redirects = 0;
        boolean repeated = false;
        while (true) {
            retryAfter.await();
            Call call = track(sender.newCall(request));
            try (Trace.Call traced = trace.begin(() -> CallNames.of(first, connection.url()));
                    Response response = call.execute()) {
                record(traced, response, stream);
                HttpUrl moved = mostRedirects > 0 ? sameServerRedirect(response) : null;
                boolean busy = BUSY.contains(response.code()) && retryAfter.askedToWait(response.header("Retry-After"));
                // A prior response means that OkHttp has repeated the request by itself.
                if (busy && !repeated && response.priorResponse() == null) {
                    repeated = true;
                } else if (moved == null) {
                    return reader.read(reply(response, traced));
                } else if (++redirects > mostRedirects) {
                    throw SourceException.error(
                            Message.of("source.redirectLoop", first.url().encodedPath(), mostRedirects));
                } else {
                    request = request.newBuilder().url(moved).build();
                }
            } catch (IOException e) {
                transport.dropIdleConnections();
                throw explain(e, call);
            } catch (RecordCount.Exceeded e) {
                throw e.refusal();
            } finally {
                inFlight.remove(call);
            }
        }
    }

    /** The operator's headers take the place of any of the same name that the source set. */
    private Request withHeaders(Request request) throws SourceException {
        Request.Builder builder = request.newBuilder();
        connection.headers().forEach(builder::header);
        secretHeaders.read().forEach(builder::header);
        return builder.build();
    }

    /** A stream has no end to wait for, so only its start is recorded. */
    private void record(Trace.Call traced, Response response, boolean stream) throws IOException {
        traced.status("HTTP " + response.code());
        if (stream) {
            traced.close();
        } else if (trace.isOn()) {
            traced.body(response.peekBody(Trace.MOST_BYTES).byteString());
        }
    }

    private Reply reply(Response response, Trace.@Nullable Call traced) throws SourceException {
        transport.serverAnswered();
        if (response.code() == HTTP_PROXY_AUTH && proxy().isPresent()) {
            throw NetworkFailures.refusedByProxy(proxy().get(), connection, response.code());
        }
        return new Reply(response, limits, traced);
    }

    private Call track(Call call) {
        inFlight.add(call);
        if (closed) {
            call.cancel();
        }
        return call;
    }

    private static @Nullable HttpUrl sameServerRedirect(Response response) {
        String location = response.header("Location");
        HttpUrl from = response.request().url();
        HttpUrl to = response.isRedirect() && location != null ? from.resolve(location) : null;
        boolean sameServer = to != null
                && to.scheme().equals(from.scheme())
                && to.host().equals(from.host())
                && to.port() == from.port();
        return sameServer ? to : null;
    }

    private SourceException explain(IOException failure, Call call) throws SourceException {
        String path = call.request().url().encodedPath();
        if (failure instanceof Reply.TooLarge) {
            return SourceException.error(Message.of("source.tooLarge", path, limits.bytes() / 1_000_000));
        }
        if (failure instanceof StreamConstraintsException) {
            return SourceException.error(Message.of("source.tooDeep", path, ReplyLimits.DEPTH));
        }
        if (failure instanceof JsonProcessingException json) {
            boolean cut = json instanceof JsonEOFException
                    || String.valueOf(json.getOriginalMessage()).contains("end-of-input");
            return SourceException.error(Message.of(cut ? "source.cut" : "source.badJson", path));
        }
        if (call.isCanceled() && !closed && failure.getClass() == InterruptedIOException.class) {
            return SourceException.unreachable(Message.of("source.tooSlow", path, limits.timeFor(connection)));
        }
        return transport.explain(failure);
    }

    private OkHttpClient client() throws SourceException {
        return transport.client(limits.timeFor(connection));
    }
}
