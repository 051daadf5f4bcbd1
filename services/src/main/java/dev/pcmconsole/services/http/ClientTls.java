package dev.pcmconsole.services.http;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.TlsFiles;
import dev.pcmconsole.services.source.SourceException;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509KeyManager;
import javax.net.ssl.X509TrustManager;
import okhttp3.CipherSuite;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.tls.HandshakeCertificates;
import org.jspecify.annotations.Nullable;

/**
 * A connection's side of TLS, which notes when a server asks for a client certificate. The failure alone does not tell
 * that the certificate was the cause: TLS 1.2 may give a bare "handshake_failure", and TLS 1.3 a reset after a
 * handshake that seemed to succeed.
 */
public final class ClientTls {
    /** The JVM uses the processor's AES only in its optimising compiler. Without that, ChaCha20 takes a quarter of the time. */
    private static final ConnectionSpec CHACHA_FIRST = new ConnectionSpec.Builder(ConnectionSpec.MODERN_TLS)
            .cipherSuites(requireNonNull(ConnectionSpec.MODERN_TLS.cipherSuites()).stream()
                    .sorted(Comparator.comparing(suite -> !suite.javaName().contains("CHACHA20")))
                    .toArray(CipherSuite[]::new))
            .build();

    private final String server;
    private final @Nullable String certificatePlace;
    private final @Nullable String serverName;
    private final boolean insecure;
    private final X509TrustManager trust;
    private final SSLSocketFactory sockets;
    private volatile boolean askedForCertificate;

    /** Reads the connection's {@code tls} files. */
    public ClientTls(Connection connection) throws SourceException {
        this(
                connection.endpoint(),
                Tls.load(connection.tls()),
                Optional.ofNullable(connection.tls())
                        .map(TlsFiles::cert)
                        .map(Path::toString)
                        .orElse(null),
                null,
                false);
    }

    /**
     * For a source that finds its certificates itself, as in a kubeconfig.
     *
     * @param certificatePlace where the client certificate is from, if there is one
     * @param serverName the name to send in the handshake and to expect in the server's certificate; null for the host
     * @param insecure takes any certificate from the server
     */
    public ClientTls(
            HttpUrl url,
            HandshakeCertificates certificates,
            @Nullable String certificatePlace,
            @Nullable String serverName,
            boolean insecure)
            throws SourceException {
        server = (url.host().contains(":") ? "[" + url.host() + "]" : url.host()) + ":" + url.port();
        this.certificatePlace = certificatePlace;
        this.serverName = serverName;
        this.insecure = insecure;
        trust = insecure ? new TrustAnyServer() : certificates.trustManager();
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(new KeyManager[] {new Keys(certificates.keyManager())}, new TrustManager[] {trust}, null);
            sockets = context.getSocketFactory();
        } catch (GeneralSecurityException e) {
            throw SourceException.error(Message.of("source.tls.failed", server, String.valueOf(e.getMessage())));
        }
    }

    public SSLSocketFactory socketFactory() {
        return sockets;
    }

    /** A server that answers has accepted the certificate, or the lack of one. */
    public void serverAnswered() {
        askedForCertificate = false;
    }

    /** The cause of a broken exchange, if the server had asked for a certificate and has not answered since. */
    public Optional<SourceException> certificateRefusal() {
        if (!askedForCertificate) {
            return Optional.empty();
        }
        return Optional.of(SourceException.error(
                certificatePlace == null
                        ? Message.of("source.tls.clientMissing", server)
                        : Message.of("source.tls.clientRefused", server, certificatePlace)));
    }

    Optional<String> serverName() {
        return Optional.ofNullable(serverName);
    }

    void applyTo(OkHttpClient.Builder client, String host, HostnameVerifier strict) {
        String name = serverName().orElse(host);
        client.connectionSpecs(List.of(CHACHA_FIRST))
                .sslSocketFactory(new ServerNameSockets(sockets, name), trust)
                .hostnameVerifier((ignored, session) -> insecure || strict.verify(name, session));
    }

    private static final class TrustAnyServer implements X509TrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) {
            throw new UnsupportedOperationException();
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }

    private final class Keys implements X509KeyManager {
        private final X509KeyManager keys;

        Keys(X509KeyManager keys) {
            this.keys = keys;
        }

        @Override
        public @Nullable String chooseClientAlias(String[] types, Principal[] issuers, Socket socket) {
            askedForCertificate = true;
            return keys.chooseClientAlias(types, issuers, socket);
        }

        @Override
        public String[] getClientAliases(String type, Principal[] issuers) {
            return keys.getClientAliases(type, issuers);
        }

        @Override
        public X509Certificate[] getCertificateChain(String alias) {
            return keys.getCertificateChain(alias);
        }

        @Override
        public PrivateKey getPrivateKey(String alias) {
            return keys.getPrivateKey(alias);
        }

        @Override
        public String[] getServerAliases(String type, Principal[] issuers) {
            return keys.getServerAliases(type, issuers);
        }

        @Override
        public String chooseServerAlias(String type, Principal[] issuers, Socket socket) {
            return keys.chooseServerAlias(type, issuers, socket);
        }
    }
}
