package dev.pcmconsole.services.doctor;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.AddressGuard;
import dev.pcmconsole.services.http.NetworkFailures;
import dev.pcmconsole.services.http.Tls;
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
import java.util.stream.Collectors;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/** The checks that come before any protocol: the name, the port, TLS and the token. */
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
            probes.add(new Probe(Message.of("doctor.name"), Message.of("doctor.name.advice"), checks::resolve));
            probes.add(new Probe(Message.of("doctor.port"), Message.of("doctor.port.advice"), checks::connect));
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
        return probes;
    }

    private Message resolve() throws SourceException {
        return Message.verbatim(
                addresses().stream().map(InetAddress::getHostAddress).collect(Collectors.joining(", ")));
    }

    private Message connect() throws SourceException {
        try (Socket socket = open()) {
            return Message.of("doctor.port.open", String.valueOf(socket.getPort()));
        } catch (IOException e) {
            throw NetworkFailures.explain(e, connection);
        }
    }

    private Message shakeHands() throws SourceException {
        SSLSocketFactory factory = Tls.load(connection.tls()).sslSocketFactory();
        try (Socket plain = open();
                SSLSocket socket = (SSLSocket)
                        factory.createSocket(plain, connection.endpoint().host(), plain.getPort(), true)) {
            socket.startHandshake();
            SSLSession session = socket.getSession();
            Instant expiry = ((X509Certificate) session.getPeerCertificates()[0])
                    .getNotAfter()
                    .toInstant();
            return Message.of("doctor.tls.good", session.getProtocol(), expiry);
        } catch (IOException e) {
            throw NetworkFailures.explain(e, connection);
        }
    }

    private Message readToken(Message place) throws SourceException {
        context.credentials().token();
        Optional<Instant> expired = context.credentials().expiredAt();
        if (expired.isPresent()) {
            throw SourceException.unauthorized(Message.of("doctor.token.expired", expired.get()));
        }
        return Message.of("doctor.token.read", place);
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

    private Socket open() throws IOException, SourceException {
        int timeout = (int) connection.timeout().toMillis();
        IOException last = new ConnectException();
        for (InetAddress address : addresses()) {
            Socket socket = new Socket();
            try {
                socket.connect(
                        new InetSocketAddress(address, connection.endpoint().port()), timeout);
                socket.setSoTimeout(timeout);
                return socket;
            } catch (IOException e) {
                socket.close();
                last = e;
            }
        }
        throw last;
    }
}
