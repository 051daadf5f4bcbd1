package dev.pcmconsole.services.http;

import static java.net.HttpURLConnection.HTTP_PROXY_AUTH;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.ssh.ShellException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;

/** Says in plain words why a call failed. */
public final class NetworkFailures {
    /** How OkHttp and gRPC report a proxy's answer to CONNECT. Neither has an exception class for it. */
    private static final Pattern TUNNEL_REFUSED =
            Pattern.compile("(?:code for CONNECT: |proxy was not successful \\(expected 2xx, got )(\\d{3})");

    /** The alerts with which a server refuses a client's certificate, or the lack of one. */
    private static final Pattern CERTIFICATE_ALERT =
            Pattern.compile("Received fatal alert: (\\w*certificate|unknown_ca)");

    private NetworkFailures() {}

    /** Behind a proxy, the only name that is looked up and the only port that is dialled are the proxy's. */
    public static SourceException explain(Throwable failure, Connection connection, @Nullable ProxyServer proxy) {
        if (proxy == null) {
            return explain(failure, connection);
        }
        String text = String.valueOf(failure.getMessage());
        Matcher tunnel = TUNNEL_REFUSED.matcher(text);
        if (tunnel.find()) {
            return refusedByProxy(proxy, connection, Integer.parseInt(tunnel.group(1)));
        }
        if (text.contains("authenticate with proxy")) {
            return refusedByProxy(proxy, connection, HTTP_PROXY_AUTH);
        }
        if (causedBy(failure, UnknownHostException.class)
                || causedBy(failure, ConnectException.class)
                || causedBy(failure, NoRouteToHostException.class)
                // For a SOCKS proxy, the JDK keeps only the text of such a failure.
                || text.startsWith("Connection refused")) {
            return SourceException.unreachable(Message.of("source.proxy.unreachable", proxy.describe()));
        }
        SourceException cause = explain(failure, connection);
        return cause.state() == SourceState.UNREACHABLE
                ? SourceException.unreachable(Message.of("source.proxy.through", cause.reason(), proxy.describe()))
                : cause;
    }

    /** A 407 is an error and not a need to sign in, since another token would not help. */
    static SourceException refusedByProxy(ProxyServer proxy, Connection connection, int status) {
        return status == HTTP_PROXY_AUTH
                ? SourceException.error(Message.of("source.proxy.credentials", proxy.describe()))
                : SourceException.unreachable(
                        Message.of("source.proxy.refused", proxy.describe(), connection.hostAndPort(), status));
    }

    public static SourceException explain(Throwable failure, Connection connection) {
        Optional<ShellException> tunnel = causes(failure)
                .filter(ShellException.class::isInstance)
                .map(ShellException.class::cast)
                .findFirst();
        if (tunnel.isPresent()) {
            return SourceException.of(tunnel.get());
        }
        String server = connection.hostAndPort();
        if (causedBy(failure, AddressGuard.Refusal.class)) {
            return SourceException.error(
                    Message.of("source.follow.linkLocal", connection.endpoint().host()));
        }
        if (causedBy(failure, UnknownHostException.class)) {
            return SourceException.unreachable(
                    Message.of("source.unknownHost", connection.endpoint().host()));
        }
        if (causedBy(failure, SocketTimeoutException.class)) {
            return SourceException.unreachable(Message.of("source.silent", server, connection.timeout()));
        }
        if (causedBy(failure, ConnectException.class) || causedBy(failure, NoRouteToHostException.class)) {
            return SourceException.unreachable(Message.of("source.refused", server));
        }
        if (causedBy(failure, SSLPeerUnverifiedException.class)) {
            return SourceException.error(
                    Message.of("source.tls.wrongName", connection.endpoint().host()));
        }
        if (causedBy(failure, CertificateExpiredException.class)) {
            return SourceException.error(Message.of("source.tls.expired", server));
        }
        if (causedBy(failure, CertificateException.class)) {
            return SourceException.error(Message.of("source.tls.untrusted", server));
        }
        if (causedBy(failure, SSLException.class)
                && CERTIFICATE_ALERT
                        .matcher(String.valueOf(failure.getMessage()))
                        .find()) {
            return SourceException.error(
                    Message.of("source.tls.clientAlert", server, String.valueOf(failure.getMessage())));
        }
        if (causedBy(failure, SSLException.class)) {
            return SourceException.error(Message.of("source.tls.failed", server, String.valueOf(failure.getMessage())));
        }
        if (failure instanceof ProtocolException
                && String.valueOf(failure.getMessage()).contains("status line")) {
            return SourceException.error(Message.of("source.notHttp", server));
        }
        return SourceException.unreachable(Message.of("source.dropped", server));
    }

    /** Whether the server was reached and trusted, and then ended the exchange. */
    public static boolean serverHungUp(Throwable failure) {
        return Stream.of(
                        ShellException.class,
                        UnknownHostException.class,
                        ConnectException.class,
                        NoRouteToHostException.class,
                        InterruptedIOException.class,
                        ProtocolException.class,
                        SSLPeerUnverifiedException.class,
                        CertificateException.class)
                .noneMatch(type -> causedBy(failure, type));
    }

    private static boolean causedBy(Throwable failure, Class<? extends Throwable> type) {
        return causes(failure).anyMatch(type::isInstance);
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(16);
    }
}
