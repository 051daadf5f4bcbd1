package dev.pcmconsole.services.pcmgrpc;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.ClientTls;
import dev.pcmconsole.services.http.Http;
import dev.pcmconsole.services.http.ProxyServer;
import dev.pcmconsole.services.secret.Credentials;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import io.grpc.ClientInterceptor;
import io.grpc.HttpConnectProxiedSocketAddress;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.ProxiedSocketAddress;
import io.grpc.okhttp.OkHttpChannelBuilder;
import io.grpc.stub.MetadataUtils;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import okhttp3.CipherSuite;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Opens a channel for each round. A channel that lived longer would sit out gRPC's own back-off after an outage, and
 * would wait on connections that died in silence.
 */
final class ChannelOpener implements AutoCloseable {
    private static final String[] TLS_VERSIONS = {"TLSv1.3", "TLSv1.2"};
    private static final Metadata.Key<String> APP = Metadata.Key.of("app", Metadata.ASCII_STRING_MARSHALLER);
    private static final Metadata.Key<String> TOKEN = Metadata.Key.of("token", Metadata.ASCII_STRING_MARSHALLER);

    private static final Metadata.Key<String> RETRY_AFTER =
            Metadata.Key.of("retry-after", Metadata.ASCII_STRING_MARSHALLER);

    private final Connection connection;
    private final Credentials credentials;
    private final Http http;
    private final Set<Runnable> hangUps = ConcurrentHashMap.newKeySet();
    private volatile @Nullable ClientTls keptTls;
    private volatile boolean closed;

    interface Calls<T> {
        T make(ReadRpcs rpcs) throws SourceException;
    }

    interface Writing<T> {
        T make(ReadRpcs rpcs, WriteRpcs writes) throws SourceException;
    }

    ChannelOpener(Connection connection, SourceContext context) {
        this.http = context.http();
        this.connection = connection;
        this.credentials = context.credentials();
    }

    /** Makes calls that change nothing. After a short {@code retry-after} they are made once more. */
    <T> T call(Calls<T> calls) throws SourceException {
        AtomicBoolean askedToWait = new AtomicBoolean();
        Writing<T> reads = (rpcs, unused) -> calls.make(rpcs);
        try {
            return onNewChannel(reads, askedToWait);
        } catch (SourceException failure) {
            if (!askedToWait.get()) {
                throw failure;
            }
            return onNewChannel(reads, askedToWait);
        }
    }

    /** A write reads first on the same channel, so a server that is out of reach fails it before anything is sent. */
    <T> T write(Writing<T> calls) throws SourceException {
        return onNewChannel(calls, new AtomicBoolean());
    }

    private <T> T onNewChannel(Writing<T> calls, AtomicBoolean askedToWait) throws SourceException {
        http.retryAfter().await();
        ProxyServer proxy = http.proxy().orElse(null);
        ClientTls tls = tls();
        AtomicReference<@Nullable Metadata> trailers = new AtomicReference<>();
        ClientInterceptor headers = MetadataUtils.newAttachHeadersInterceptor(headers());
        OwnedSockets sockets = new OwnedSockets(connection, proxy, http.tunnel().orElse(null));
        ManagedChannel channel = builder(proxy, tls)
                .socketFactory(sockets)
                .intercept(headers, MetadataUtils.newCaptureMetadataInterceptor(new AtomicReference<>(), trailers))
                .build();
        Runnable hangUp = () -> {
            channel.shutdownNow();
            sockets.close();
        };
        hangUps.add(hangUp);
        try {
            if (closed) {
                hangUp.run();
            }
            RpcFailures failures = new RpcFailures(connection, proxy, tls);
            return calls.make(
                    new ReadRpcs(channel, failures, http.limits(), http.trace()),
                    new WriteRpcs(channel, connection, failures));
        } catch (SourceException failure) {
            Metadata last = trailers.get();
            askedToWait.set(last != null && http.retryAfter().askedToWait(last.get(RETRY_AFTER)));
            // The next round reads the TLS files again, since they may have been renewed.
            keptTls = null;
            throw failure;
        } finally {
            hangUps.remove(hangUp);
            hangUp.run();
        }
    }

    @Override
    public void close() {
        closed = true;
        hangUps.forEach(Runnable::run);
    }

    private @Nullable ClientTls tls() throws SourceException {
        ClientTls tls = keptTls;
        if (tls == null && connection.endpoint().isHttps()) {
            tls = new ClientTls(connection);
            keptTls = tls;
        }
        return tls;
    }

    private Metadata headers() throws SourceException {
        Metadata headers = new Metadata();
        connection.text(PcmGrpcType.APP).ifPresent(app -> headers.put(APP, app));
        credentials.token().ifPresent(token -> headers.put(TOKEN, token));
        return headers;
    }

    private OkHttpChannelBuilder builder(@Nullable ProxyServer proxy, @Nullable ClientTls tls) throws SourceException {
        HttpUrl endpoint = connection.endpoint();
        OkHttpChannelBuilder builder;
        try {
            // A SOCKS proxy or a tunnel resolves the server's name, so gRPC is given an address that it never dials.
            builder = connection.tunnelled() || (proxy != null && proxy.type() == Proxy.Type.SOCKS)
                    ? OkHttpChannelBuilder.forAddress("127.0.0.1", endpoint.port())
                            .overrideAuthority(connection.hostAndPort())
                    : OkHttpChannelBuilder.forAddress(endpoint.host(), endpoint.port());
        } catch (IllegalArgumentException notAHostName) {
            throw SourceException.error(Message.of("grpc.badHost", endpoint.host()));
        }
        builder.proxyDetector(server -> tunnel(server, proxy));
        // This also turns off the transparent retries of a stream that the server refused.
        builder.disableRetry().disableServiceConfigLookUp().maxInboundMessageSize(CountedReplies.MOST_BYTES);
        if (tls == null) {
            return builder.usePlaintext();
        }
        String[] suites = requireNonNull(ConnectionSpec.RESTRICTED_TLS.cipherSuites()).stream()
                .map(CipherSuite::javaName)
                .toArray(String[]::new);
        return builder.sslSocketFactory(tls.socketFactory()).tlsConnectionSpec(TLS_VERSIONS, suites);
    }

    private static @Nullable ProxiedSocketAddress tunnel(SocketAddress server, @Nullable ProxyServer proxy)
            throws UnknownHostException {
        if (proxy == null || proxy.type() != Proxy.Type.HTTP) {
            return null;
        }
        boolean anonymous = proxy.user().isEmpty();
        return HttpConnectProxiedSocketAddress.newBuilder()
                .setProxyAddress(new InetSocketAddress(InetAddress.getByName(proxy.host()), proxy.port()))
                .setTargetAddress((InetSocketAddress) server)
                .setUsername(anonymous ? null : proxy.user())
                .setPassword(anonymous ? null : proxy.password())
                .build();
    }
}
