package dev.pcmconsole.services.http;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.TlsFiles;
import dev.pcmconsole.services.source.SourceException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509KeyManager;
import javax.net.ssl.X509TrustManager;
import okhttp3.tls.HandshakeCertificates;
import org.jspecify.annotations.Nullable;

/**
 * A connection's side of TLS, which notes when a server asks for a client certificate. The failure alone does not tell
 * that the certificate was the cause: TLS 1.2 may give a bare "handshake_failure", and TLS 1.3 a reset after a
 * handshake that seemed to succeed.
 */
public final class ClientTls {
    private final Connection connection;
    private final HandshakeCertificates certificates;
    private final SSLSocketFactory sockets;
    private volatile boolean askedForCertificate;

    /** Reads the connection's {@code tls} files. */
    public ClientTls(Connection connection) throws SourceException {
        this.connection = connection;
        certificates = Tls.load(connection.tls());
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    new KeyManager[] {new Keys(certificates.keyManager())},
                    new TrustManager[] {certificates.trustManager()},
                    null);
            sockets = context.getSocketFactory();
        } catch (GeneralSecurityException e) {
            throw SourceException.error(
                    Message.of("source.tls.failed", connection.hostAndPort(), String.valueOf(e.getMessage())));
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
        TlsFiles files = connection.tls();
        return Optional.of(SourceException.error(
                files == null || files.cert() == null
                        ? Message.of("source.tls.clientMissing", connection.hostAndPort())
                        : Message.of(
                                "source.tls.clientRefused",
                                connection.hostAndPort(),
                                files.cert().toString())));
    }

    X509TrustManager trustManager() {
        return certificates.trustManager();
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
