package dev.pcmconsole.services.http;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.ssh.ShellException;
import dev.pcmconsole.services.ssh.Tunnel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.ConnectionPool;
import okhttp3.Dns;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import org.jspecify.annotations.Nullable;

/** Sets OkHttp up for one server: timeouts, TLS, the proxy and the address guard. */
final class Transport {
    private final Supplier<OkHttpClient> base;
    private final Connection connection;
    private final Proxies proxies;
    private final @Nullable Tunnel tunnel;
    private final @Nullable ProxyServer givenProxy;

    /** Whether {@code base} was made for this server alone, with its own TLS and its own pool. */
    private final boolean dedicated;

    private @Nullable OkHttpClient client;
    private volatile @Nullable ClientTls tls;
    private volatile boolean answered;

    Transport(Supplier<OkHttpClient> shared, Connection connection, Proxies proxies, @Nullable Tunnel tunnel) {
        this(shared, connection, proxies, tunnel, null, false);
    }

    private Transport(
            Supplier<OkHttpClient> base,
            Connection connection,
            Proxies proxies,
            @Nullable Tunnel tunnel,
            @Nullable ProxyServer givenProxy,
            boolean dedicated) {
        this.base = base;
        this.connection = connection;
        this.proxies = proxies;
        this.tunnel = tunnel;
        this.givenProxy = givenProxy;
        this.dedicated = dedicated;
    }

    Transport at(HttpUrl server) {
        return new Transport(base, connectionTo(server), proxies, tunnel);
    }

    Transport over(HttpUrl server, OkHttpClient own, @Nullable ProxyServer proxy) {
        return new Transport(() -> own, connectionTo(server), proxies, tunnel, proxy, true);
    }

    Transport over(HttpUrl server, @Nullable ClientTls given, @Nullable ProxyServer proxy) {
        OkHttpClient.Builder own = base.get().newBuilder().connectionPool(new ConnectionPool());
        if (given != null) {
            given.applyTo(own, server.host(), base.get().hostnameVerifier());
        }
        Transport transport = over(server, own.build(), proxy);
        transport.tls = given;
        return transport;
    }

    Connection connection() {
        return connection;
    }

    Optional<ProxyServer> proxy() throws SourceException {
        if (tunnel != null) {
            return Optional.empty();
        }
        return givenProxy == null ? proxies.forConnection(connection) : Optional.of(givenProxy);
    }

    Optional<Tunnel> openTunnel() throws SourceException {
        try {
            if (tunnel != null) {
                tunnel.open();
            }
            return Optional.ofNullable(tunnel);
        } catch (ShellException e) {
            throw SourceException.of(e);
        }
    }

    /** The client for the next call, which may take so long in all. */
    OkHttpClient client(Duration callTimeout) throws SourceException {
        if (connection.followed() && proxy().isPresent()) {
            AddressGuard.checkBeforeProxy(
                    connection.endpoint().host(), base.get().dns());
        }
        // The time that a log-in takes must not count against the call.
        openTunnel();
        return kept(callTimeout);
    }

    void serverAnswered() {
        answered = true;
        Optional.ofNullable(tls).ifPresent(ClientTls::serverAnswered);
    }

    /** After a failure of TLS, the next call reads the files again, since they may be renewed meanwhile. */
    SourceException explain(IOException failure) throws SourceException {
        Optional<String> serverName = Optional.ofNullable(tls).flatMap(ClientTls::serverName);
        if (failure instanceof SSLPeerUnverifiedException && serverName.isPresent()) {
            return SourceException.error(Message.of("source.tls.wrongName", serverName.get()));
        }
        // An API server asks everyone for a certificate. Once it has answered, a lost connection has another cause.
        Optional<SourceException> refusal = Optional.ofNullable(tls)
                .filter(any -> !(dedicated && answered) && NetworkFailures.serverHungUp(failure))
                .flatMap(ClientTls::certificateRefusal);
        if (refusal.isPresent() || failure instanceof SSLException) {
            forgetClient();
        }
        return refusal.isPresent() ? refusal.get() : NetworkFailures.explain(failure, connection, proxy().orElse(null));
    }

    /** After one connection fails, the idle ones may be dead too. The shared pool serves other servers, and is left alone. */
    void dropIdleConnections() {
        // ssh itself takes a minute to notice a lost network.
        Optional.ofNullable(tunnel).ifPresent(Tunnel::doubt);
        if (dedicated) {
            base.get().connectionPool().evictAll();
        }
    }

    private synchronized void forgetClient() {
        client = null;
    }

    private synchronized OkHttpClient kept(Duration callTimeout) throws SourceException {
        if (client == null) {
            OkHttpClient.Builder builder = base.get()
                    .newBuilder()
                    .protocols(List.of(Protocol.HTTP_1_1))
                    .followRedirects(false)
                    .proxy(Proxy.NO_PROXY)
                    .connectTimeout(connection.timeout())
                    .readTimeout(connection.timeout())
                    .writeTimeout(connection.timeout())
                    .callTimeout(callTimeout);
            if (!dedicated && connection.endpoint().isHttps()) {
                ClientTls fresh = new ClientTls(connection);
                tls = fresh;
                fresh.applyTo(builder, connection.endpoint().host(), base.get().hostnameVerifier());
            }
            Optional<ProxyServer> proxy = proxy();
            if (tunnel != null) {
                builder.socketFactory(tunnel).dns(new LookUpAtFarEnd(tunnel));
            } else if (proxy.isPresent()) {
                proxy.get().applyTo(builder);
            } else if (connection.followed()) {
                builder.dns(AddressGuard.guarding(base.get().dns()));
            }
            client = builder.build();
        }
        return client;
    }

    /**
     * Keeps the name, under an address that is never dialled. The pool tells servers of the same name apart by their
     * {@link Dns}, so each tunnel has its own.
     */
    private record LookUpAtFarEnd(Tunnel tunnel) implements Dns {
        @Override
        public List<InetAddress> lookup(String host) throws UnknownHostException {
            return List.of(InetAddress.getByAddress(host, new byte[4]));
        }
    }

    private Connection connectionTo(HttpUrl server) {
        return ConnectionBuilder.builder(connection).url(server).build();
    }
}
