package dev.pcmconsole.services.http;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.source.SourceException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;

/** Says in plain words why a call failed. */
public final class NetworkFailures {
    private NetworkFailures() {}

    public static SourceException explain(Throwable failure, Connection connection) {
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
        if (causedBy(failure, SSLException.class)) {
            return SourceException.error(Message.of("source.tls.failed", server, String.valueOf(failure.getMessage())));
        }
        if (failure instanceof ProtocolException
                && String.valueOf(failure.getMessage()).contains("status line")) {
            return SourceException.error(Message.of("source.notHttp", server));
        }
        return SourceException.unreachable(Message.of("source.dropped", server));
    }

    private static boolean causedBy(Throwable failure, Class<? extends Throwable> type) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(16)
                .anyMatch(type::isInstance);
    }
}
