package dev.pcmconsole.services.http;

import dev.pcmconsole.services.config.TlsFiles;
import dev.pcmconsole.services.source.SourceException;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.util.List;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.jspecify.annotations.Nullable;

/** Turns a connection's PEM files into a socket factory. The system's authorities stay trusted. */
public final class Tls {
    private Tls() {}

    /** Reads the files, so it belongs in a source's first call and not in its constructor. */
    public static HandshakeCertificates load(@Nullable TlsFiles files) throws SourceException {
        HandshakeCertificates.Builder builder = new HandshakeCertificates.Builder().addPlatformTrustedCertificates();
        if (files == null) {
            return builder.build();
        }
        Path ca = files.ca();
        if (ca != null) {
            Pem.certificates(Pem.read(ca), ca.toString()).forEach(builder::addTrustedCertificate);
        }
        Path cert = files.cert();
        Path key = files.key();
        if (cert != null && key != null) {
            identify(builder, Pem.read(cert), cert.toString(), Pem.read(key), key.toString());
        }
        return builder.build();
    }

    /** Adds a client certificate. Each PEM text is followed by where it is from. */
    public static void identify(
            HandshakeCertificates.Builder builder, String cert, String certPlace, String key, String keyPlace)
            throws SourceException {
        List<X509Certificate> chain = Pem.certificates(cert, certPlace);
        PublicKey publicKey = chain.get(0).getPublicKey();
        builder.heldCertificate(
                new HeldCertificate(new KeyPair(publicKey, Pem.privateKey(key, keyPlace, publicKey)), chain.get(0)),
                chain.subList(1, chain.size()).toArray(X509Certificate[]::new));
    }
}
