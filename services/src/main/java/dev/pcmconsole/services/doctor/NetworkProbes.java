package dev.pcmconsole.services.doctor;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.AddressGuard;
import dev.pcmconsole.services.http.NetworkFailures;
import dev.pcmconsole.services.http.ProxyServer;
import dev.pcmconsole.services.secret.SecretReader;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import okhttp3.Handshake;
import okhttp3.HttpUrl;

/** The checks that come before any protocol: the name and the port or else the tunnel or proxy, TLS and the token. */
final class NetworkProbes {
    private final Connection connection;
    private final SourceContext context;

    private NetworkProbes(SourceOpener.Opened opened) {
        connection = opened.connection();
        context = opened.context();
    }

    static List<Probe> of(SourceOpener.Opened opened) {
        NetworkProbes checks = new NetworkProbes(opened);
        Connection connection = opened.connection();
        List<Probe> probes = new ArrayList<>();
        if (connection.url() != null) {
            if (connection.tunnelled()) {
                probes.add(new Probe(Message.of("doctor.tunnel"), Message.of("doctor.tunnel.advice"), checks::tunnel));
            } else if (checks.usesProxy()) {
                probes.add(
                        new Probe(Message.of("doctor.proxy"), Message.of("doctor.proxy.advice"), checks::reachProxy));
            } else {
                probes.add(new Probe(Message.of("doctor.name"), Message.of("doctor.name.advice"), checks::resolve));
                probes.add(new Probe(Message.of("doctor.port"), Message.of("doctor.port.advice"), checks::connect));
            }
            if (connection.endpoint().isHttps()) {
                probes.add(new Probe(Message.of("doctor.tls"), Message.of("doctor.tls.advice"), checks::shakeHands));
            }
        }
        SecretRef token = connection.token();
        if (token != null) {
            Message place = SecretReader.describe(token);
            probes.add(new Probe(
                    Message.of("doctor.token"),
                    Message.of("doctor.token.advice", place),
                    () -> checks.readToken(place)));
        }
        if (!connection.secretHeaders().isEmpty()) {
            probes.add(
                    new Probe(Message.of("doctor.headers"), Message.of("doctor.headers.advice"), checks::readHeaders));
        }
        return probes;
    }

    private Message resolve() throws SourceException {
        return Message.verbatim(
                addresses().stream().map(InetAddress::getHostAddress).collect(Collectors.joining(", ")));
    }

    private Message connect() throws SourceException {
        int port = connection.endpoint().port();
        try {
            connectToAny(addresses(), port);
            return Message.of("doctor.port.open", String.valueOf(port));
        } catch (IOException e) {
            throw NetworkFailures.explain(e, connection);
        }
    }

    private Message tunnel() throws SourceException {
        HttpUrl server = connection.endpoint();
        try {
            context.http().tunnel().orElseThrow().reach(server.host(), server.port());
            return Message.of("doctor.port.open", String.valueOf(server.port()));
        } catch (IOException e) {
            throw NetworkFailures.explain(e, connection);
        }
    }

    private boolean usesProxy() {
        try {
            return context.http().proxy().isPresent();
        } catch (SourceException unusable) {
            // The proxy's own step then says what is wrong with it.
            return true;
        }
    }

    private Message reachProxy() throws SourceException {
        ProxyServer proxy = context.http().proxy().orElseThrow();
        try {
            connectToAny(List.of(InetAddress.getAllByName(proxy.host())), proxy.port());
            return Message.of("doctor.proxy.open", proxy.describe());
        } catch (IOException e) {
            throw SourceException.unreachable(Message.of("source.proxy.unreachable", proxy.describe()));
        }
    }

    private Message shakeHands() throws SourceException {
        Handshake handshake = context.http().shakeHands();
        X509Certificate certificate =
                (X509Certificate) handshake.peerCertificates().get(0);
        return Message.of(
                "doctor.tls.good",
                handshake.tlsVersion().javaName(),
                certificate.getNotAfter().toInstant());
    }

    private Message readToken(Message place) throws SourceException {
        context.credentials().token();
        Optional<Instant> expired = context.credentials().expiredAt();
        if (expired.isPresent()) {
            throw SourceException.unauthorized(Message.of("doctor.token.expired", expired.get()));
        }
        return Message.of("doctor.token.read", place);
    }

    private Message readHeaders() throws SourceException {
        return Message.of(
                "doctor.headers.read",
                String.join(", ", new TreeSet<>(context.credentials().headers().keySet())));
    }

    private List<InetAddress> addresses() throws SourceException {
        try {
            List<InetAddress> found =
                    List.of(InetAddress.getAllByName(connection.endpoint().host()));
            if (connection.followed() && !found.stream().allMatch(AddressGuard::permits)) {
                throw SourceException.error(Message.of(
                        "source.follow.linkLocal", connection.endpoint().host()));
            }
            return found;
        } catch (UnknownHostException e) {
            throw NetworkFailures.explain(e, connection);
        }
    }

    private void connectToAny(List<InetAddress> addresses, int port) throws IOException {
        IOException last = new ConnectException();
        for (InetAddress address : addresses) {
            try (Socket socket = new Socket()) {
                socket.connect(new InetSocketAddress(address, port), (int)
                        connection.timeout().toMillis());
                return;
            } catch (IOException e) {
                last = e;
            }
        }
        throw last;
    }
}
