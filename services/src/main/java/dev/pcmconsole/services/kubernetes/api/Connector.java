package dev.pcmconsole.services.kubernetes.api;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.TlsFiles;
import dev.pcmconsole.services.http.ClientTls;
import dev.pcmconsole.services.http.Http;
import dev.pcmconsole.services.http.Pem;
import dev.pcmconsole.services.http.ProxyServer;
import dev.pcmconsole.services.http.Tls;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okhttp3.tls.HandshakeCertificates;
import org.jspecify.annotations.Nullable;

/** Holds the session with one API server. After a failure it makes a new one from the kubeconfig. */
final class Connector {
    private final TlsFiles tls;
    private final SourceContext context;
    private final List<Path> files;
    private final @Nullable String contextName;
    private final Identities identities;
    private volatile @Nullable Session session;
    private volatile @Nullable Session retired;
    private volatile boolean closed;
    private List<Path> watched;
    private List<Long> stamps = List.of();

    /** A kubeconfig as it was read, with its credentials and an HTTP client for its server. */
    record Session(Kubeconfig config, Identity identity, Http http) {
        Request.Builder request(String path, Map<String, String> query) {
            HttpUrl.Builder url = http.url(path);
            query.forEach(url::addQueryParameter);
            Request.Builder request = new Request.Builder()
                    .url(url.build())
                    .headers(config.user().impersonation())
                    .header("User-Agent", "pcm-console");
            Stream.ofNullable(identity.authorization()).forEach(value -> request.header("Authorization", value));
            return request;
        }

        /** Explains a 401, or a refusal of the anonymous user, by the credentials that were sent. */
        Message whyNotSignedIn() {
            PemText cert = identity.cert();
            if (identity.authorization() != null) {
                return Message.of("kubernetes.unauthorized");
            }
            if (cert != null) {
                return Message.of("kubernetes.certificateRefused", cert.place());
            }
            return Message.of(
                    Identities.maySignIn(config) ? "kubernetes.noCredentials" : "kubernetes.plainHttp",
                    config.context());
        }
    }

    Connector(Connection connection, SourceContext context, List<Path> files, @Nullable String contextName) {
        tls = requireNonNullElse(connection.tls(), new TlsFiles(null, null, null));
        this.context = context;
        this.files = files;
        this.contextName = contextName;
        watched = files;
        identities = new Identities(context, connection.timeout(), tls);
    }

    synchronized Session session() throws SourceException {
        Session current = session;
        if (current == null) {
            stamps = stamps();
            Kubeconfig config = Kubeconfig.load(files, contextName);
            watched = Stream.of(files.stream(), config.files().stream(), Stream.of(tls.ca(), tls.cert(), tls.key()))
                    .flatMap(paths -> paths)
                    .filter(Objects::nonNull)
                    .toList();
            stamps = stamps();
            current = open(config, identities.of(config));
        } else if (!context.clock().instant().isBefore(current.identity.expires())) {
            current = renewed(current);
        }
        session = current;
        if (closed) {
            current.http.close();
        }
        return current;
    }

    /** The context is always named, since the current one may be another by the time that the user runs kubectl. */
    Optional<List<String>> kubectlOptions() {
        Stream<String> file =
                files.size() == 1 ? Stream.of("--kubeconfig=" + files.get(0).toAbsolutePath()) : Stream.empty();
        return Optional.ofNullable(session)
                .map(open -> Stream.concat(
                                file, Stream.of("--context=" + open.config().context()))
                        .toList());
    }

    /** Fetches the credentials again after a 401, and tells whether they differ from those that were refused. */
    synchronized boolean renew(Session refused) throws SourceException {
        Session current = session;
        if (current == null) {
            return false;
        }
        if (current.equals(refused)) {
            identities.forget();
            current = renewed(current);
            session = current;
        }
        return !Objects.equals(current.identity.authorization(), refused.identity.authorization())
                || !Objects.equals(current.identity.cert(), refused.identity.cert());
    }

    synchronized boolean filesChanged() {
        return !stamps.equals(stamps());
    }

    /** Ends every call in flight. The next reads the kubeconfig again. */
    synchronized void disconnect() {
        endCalls();
        session = null;
        retired = null;
    }

    /** Takes no lock, since another thread may hold it for as long as a credential plugin runs. */
    void close() {
        closed = true;
        endCalls();
    }

    private void endCalls() {
        Stream.of(session, retired).filter(Objects::nonNull).forEach(open -> open.http.close());
    }

    /** A new certificate needs a new HTTP client. Calls on the old client may go on until the next renewal. */
    private Session renewed(Session old) throws SourceException {
        Identity identity = identities.of(old.config);
        if (Objects.equals(identity.cert(), old.identity.cert())) {
            return new Session(old.config, identity, old.http);
        }
        Session fresh = open(old.config, identity);
        Stream.ofNullable(retired).forEach(older -> older.http.close());
        retired = old;
        return fresh;
    }

    private Session open(Kubeconfig config, Identity identity) throws SourceException {
        String proxyUrl = config.cluster().proxyUrl();
        ProxyServer proxy = proxyUrl == null ? null : ProxyServer.parse(proxyUrl, "proxy-url");
        Stream.ofNullable(proxy).flatMap(given -> given.secrets().stream()).forEach(context.redactor()::remember);
        return new Session(
                config,
                identity,
                context.http().over(config.cluster().server(), tls(config.cluster(), identity), proxy));
    }

    /** An authority in the connection's own {@code tls} takes the place of the kubeconfig's. */
    private @Nullable ClientTls tls(Kubeconfig.Cluster cluster, Identity identity) throws SourceException {
        if (!cluster.server().isHttps()) {
            return null;
        }
        HandshakeCertificates.Builder certificates = new HandshakeCertificates.Builder();
        PemText authority = tls.ca() == null ? cluster.authority().read() : PemText.of(tls.ca());
        if (authority == null) {
            certificates.addPlatformTrustedCertificates();
        } else {
            Pem.certificates(authority.text(), authority.place()).forEach(certificates::addTrustedCertificate);
        }
        PemText cert = identity.cert();
        if (cert != null) {
            PemText key = requireNonNullElse(identity.key(), new PemText("", "client-key"));
            Tls.identify(certificates, cert.text(), cert.place(), key.text(), key.place());
        }
        return new ClientTls(
                cluster.server(),
                certificates.build(),
                cert == null ? null : cert.place(),
                cluster.serverName(),
                cluster.insecure());
    }

    private List<Long> stamps() {
        return watched.stream().map(file -> file.toFile().lastModified()).toList();
    }
}
