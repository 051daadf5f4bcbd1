package dev.pcmconsole.services.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import okhttp3.Call;
import okhttp3.ConnectionSpec;
import okhttp3.Dns;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.tls.HandshakeCertificates;
import org.jspecify.annotations.Nullable;

/** One connection's HTTP/1.1 client, with its timeout, its TLS files and the reply limits. */
public final class Http implements AutoCloseable {
    private static final int MOST_REDIRECTS = 3;
    private static final Set<Integer> GATEWAY_ERRORS = Set.of(502, 503, 504);

    private final Supplier<OkHttpClient> shared;
    private final Connection connection;
    private final ReplyLimits limits;
    private final RetryAfter retryAfter;
    private final Set<Call> inFlight = ConcurrentHashMap.newKeySet();
    private final boolean ownTls;
    private @Nullable OkHttpClient client;
    private volatile boolean closed;

    /** Reads a reply while it arrives. */
    public interface Reader<T> {
        T read(Reply reply) throws IOException, SourceException;
    }

    /** All connections share the pool and the threads of one client. */
    public Http(Supplier<OkHttpClient> shared, Connection connection, ReplyLimits limits, RetryAfter retryAfter) {
        this(shared, connection, limits, retryAfter, false);
    }

    private Http(
            Supplier<OkHttpClient> shared,
            Connection connection,
            ReplyLimits limits,
            RetryAfter retryAfter,
            boolean ownTls) {
        this.retryAfter = retryAfter;
        this.ownTls = ownTls;
        this.shared = shared;
        this.connection = connection;
        this.limits = limits;
    }

    /** A client with the same rules for a server that is found later, over a transport that brings its own TLS. */
    public Http over(HttpUrl server, OkHttpClient transport) {
        return new Http(
                () -> transport,
                ConnectionBuilder.builder(connection).url(server).build(),
                limits,
                retryAfter,
                true);
    }

    /** The connection's URL with a path added, such as {@code api/v1/query}. */
    public HttpUrl.Builder url(String path) {
        return connection.endpoint().newBuilder().addPathSegments(path);
    }

    /** A client with the same limits for a second server of the connection. Its owner closes it. */
    public Http at(HttpUrl other) {
        return new Http(
                shared,
                ConnectionBuilder.builder(connection).url(other).build(),
                limits,
                retryAfter.forAnotherServer());
    }

    /** For a source that has a transport of its own. */
    public RetryAfter retryAfter() {
        return retryAfter;
    }

    /** Sends a request that changes nothing. Only a redirect within the same server is followed. */
    public <T> T read(Request request, Reader<T> reader) throws SourceException {
        return exchange(client(), request, reader, MOST_REDIRECTS);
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
                0);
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
        SendOnce once = new SendOnce();
        Call call = track(once.client(client()).newCall(request));
        try (Response response = call.execute()) {
            Reply reply = new Reply(response, limits.bytes());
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
        dropIdleConnections();
    }

    /** They may be as dead as the one that failed. The shared pool is left alone, since it serves other servers too. */
    private void dropIdleConnections() {
        if (ownTls) {
            shared.get().connectionPool().evictAll();
        }
    }

    private <T> T exchange(OkHttpClient sender, Request request, Reader<T> reader, int redirectsLeft)
            throws SourceException {
        retryAfter.await();
        Call call = track(sender.newCall(request));
        HttpUrl moved;
        try (Response response = call.execute()) {
            if (response.code() == 429 || response.code() == 503) {
                retryAfter.heed(response.header("Retry-After"));
                retryAfter.await();
            }
            moved = redirectsLeft > 0 ? sameServerRedirect(response) : null;
            if (moved == null) {
                return reader.read(new Reply(response, limits.bytes()));
            }
        } catch (IOException e) {
            dropIdleConnections();
            throw explain(e, call);
        } finally {
            inFlight.remove(call);
        }
        return exchange(sender, request.newBuilder().url(moved).build(), reader, redirectsLeft - 1);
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

    private SourceException explain(IOException failure, Call call) {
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
        if (failure instanceof CharConversionException) {
            return SourceException.error(Message.of("source.badJson", path));
        }
        if (call.isCanceled() && !closed && failure.getClass() == InterruptedIOException.class) {
            return SourceException.unreachable(Message.of("source.tooSlow", path, limits.timeFor(connection)));
        }
        // The files may be renewed meanwhile.
        if (failure instanceof SSLException) {
            forgetClient();
        }
        return NetworkFailures.explain(failure, connection);
    }

    private synchronized void forgetClient() {
        client = null;
    }

    private synchronized OkHttpClient client() throws SourceException {
        if (client == null) {
            OkHttpClient.Builder builder = shared.get()
                    .newBuilder()
                    .protocols(List.of(Protocol.HTTP_1_1))
                    .followRedirects(false)
                    .connectTimeout(connection.timeout())
                    .readTimeout(connection.timeout())
                    .writeTimeout(connection.timeout())
                    .callTimeout(limits.timeFor(connection));
            if (!ownTls && connection.endpoint().isHttps()) {
                HandshakeCertificates tls = Tls.load(connection.tls());
                builder.connectionSpecs(List.of(ConnectionSpec.MODERN_TLS))
                        .sslSocketFactory(tls.sslSocketFactory(), tls.trustManager());
            }
            if (connection.followed()) {
                builder.dns(host -> AddressGuard.filter(Dns.SYSTEM.lookup(host)));
            }
            client = builder.build();
        }
        return client;
    }
}
