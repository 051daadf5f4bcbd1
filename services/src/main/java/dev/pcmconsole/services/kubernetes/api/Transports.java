package dev.pcmconsole.services.kubernetes.api;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.config.TlsFiles;
import dev.pcmconsole.services.http.Pem;
import dev.pcmconsole.services.http.Tls;
import dev.pcmconsole.services.source.SourceException;
import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.fabric8.kubernetes.client.okhttp.OkHttpClientFactory;
import io.fabric8.kubernetes.client.okhttp.OkHttpClientImpl;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.TrustManager;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.tls.HandshakeCertificates;
import org.jspecify.annotations.Nullable;

/** Builds fabric8's OkHttp transport for a context: its authority and its client certificate. */
final class Transports {
    private Transports() {}

    /** The connection's own {@code tls} files take the place of the kubeconfig's. */
    static OkHttpClient to(Kubeconfig kubeconfig, Identity identity, @Nullable TlsFiles files) throws SourceException {
        Cluster cluster = kubeconfig.cluster();
        HttpUrl server = kubeconfig.server();
        Config config = Config.empty();
        config.setMasterUrl(server.toString());
        config.setHttp2Disable(true);
        config.setTrustCerts(insecure(cluster));
        HandshakeCertificates tls = server.isHttps() ? certificates(kubeconfig, identity, files) : null;
        HttpClient built;
        try {
            // The builder that takes a Config would load the keys itself, and cannot read EC keys without BouncyCastle.
            HttpClient.Builder builder = new OkHttpClientFactory().newBuilder(config);
            if (tls != null) {
                builder.sslContext(
                        new KeyManager[] {tls.keyManager()},
                        insecure(cluster) ? SSLUtils.trustManagers(config) : new TrustManager[] {tls.trustManager()});
            }
            built = builder.build();
        } catch (GeneralSecurityException | IOException e) {
            throw SourceException.error(Message.of("source.tls.failed", server.host(), String.valueOf(e.getMessage())));
        }
        OkHttpClient client = ((OkHttpClientImpl) built).getOkHttpClient();
        String name = Names.blankToNull(cluster.getTlsServerName());
        HostnameVerifier strict = client.hostnameVerifier();
        return client.newBuilder()
                .hostnameVerifier(
                        (host, session) -> insecure(cluster) || strict.verify(name == null ? host : name, session))
                .build();
    }

    static boolean isLoopback(HttpUrl server) {
        return server.host().matches("localhost|::1|127(\\.\\d+){3}");
    }

    private static boolean insecure(Cluster cluster) {
        return Boolean.TRUE.equals(cluster.getInsecureSkipTlsVerify());
    }

    private static HandshakeCertificates certificates(
            Kubeconfig kubeconfig, Identity identity, @Nullable TlsFiles files) throws SourceException {
        Cluster cluster = kubeconfig.cluster();
        TlsFiles own = requireNonNullElse(files, new TlsFiles(null, null, null));
        HandshakeCertificates.Builder builder = new HandshakeCertificates.Builder();
        PemText authority = either(
                own.ca(),
                PemText.of(
                        "certificate-authority",
                        cluster.getCertificateAuthorityData(),
                        cluster.getCertificateAuthority(),
                        kubeconfig.clusterFolder()));
        if (authority == null) {
            builder.addPlatformTrustedCertificates();
        } else {
            Pem.certificates(authority.text(), authority.place()).forEach(builder::addTrustedCertificate);
        }

        PemText cert = either(own.cert(), identity.cert());
        PemText key = either(own.key(), identity.key());
        if (cert != null) {
            PemText given = requireNonNullElse(key, new PemText("", "client-key"));
            Tls.identify(builder, cert.text(), cert.place(), given.text(), given.place());
        }
        return builder.build();
    }

    private static @Nullable PemText either(@Nullable Path file, @Nullable PemText otherwise) throws SourceException {
        return file == null ? otherwise : PemText.of(file);
    }
}
