package dev.pcmconsole.services.kubernetes.api;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.services.config.TlsFiles;
import dev.pcmconsole.services.http.Pem;
import dev.pcmconsole.services.http.Tls;
import dev.pcmconsole.services.source.SourceException;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import okhttp3.ConnectionSpec;
import okhttp3.OkHttpClient;
import okhttp3.tls.HandshakeCertificates;

/** Builds the HTTP client for a context, with its authority, its server name and its client certificate. */
final class ClusterTls {
    private ClusterTls() {}

    /** The connection's own {@code tls} files take the place of the kubeconfig's. */
    static OkHttpClient client(Kubeconfig.Cluster cluster, Identity identity, TlsFiles own) throws SourceException {
        OkHttpClient plain = new OkHttpClient.Builder()
                .connectionSpecs(List.of(ConnectionSpec.CLEARTEXT))
                .build();
        if (!cluster.server().isHttps()) {
            return plain;
        }
        HandshakeCertificates certificates = certificates(cluster, identity, own);
        X509TrustManager trust = cluster.insecure() ? new TrustAnyServer() : certificates.trustManager();
        SSLContext context;
        try {
            context = SSLContext.getInstance("TLS");
            context.init(new KeyManager[] {certificates.keyManager()}, new TrustManager[] {trust}, null);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has TLS", e);
        }
        String name = requireNonNullElse(cluster.serverName(), cluster.server().host());
        HostnameVerifier strict = plain.hostnameVerifier();
        return plain.newBuilder()
                .connectionSpecs(List.of(ConnectionSpec.MODERN_TLS))
                .sslSocketFactory(new ServerNameSockets(context.getSocketFactory(), name), trust)
                .hostnameVerifier((host, session) -> cluster.insecure() || strict.verify(name, session))
                .build();
    }

    private static HandshakeCertificates certificates(Kubeconfig.Cluster cluster, Identity identity, TlsFiles own)
            throws SourceException {
        HandshakeCertificates.Builder builder = new HandshakeCertificates.Builder();
        PemText authority = own.ca() == null ? cluster.authority().read() : PemText.of(own.ca());
        if (authority == null) {
            builder.addPlatformTrustedCertificates();
        } else {
            Pem.certificates(authority.text(), authority.place()).forEach(builder::addTrustedCertificate);
        }
        PemText cert = identity.cert();
        if (cert != null) {
            PemText key = requireNonNullElse(identity.key(), new PemText("", "client-key"));
            Tls.identify(builder, cert.text(), cert.place(), key.text(), key.place());
        }
        return builder.build();
    }

    /** What {@code insecure-skip-tls-verify} asks for. */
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
}
