package dev.pcmconsole.services.testing;

import dev.pcmconsole.services.config.TlsFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;

/** A private certificate authority that writes its PEM files into a folder. */
public final class TestAuthority {
    private final HeldCertificate root =
            new HeldCertificate.Builder().certificateAuthority(1).build();
    private final Path folder;

    public TestAuthority(Path folder) {
        this.folder = folder;
    }

    public HeldCertificate.Builder certificate() {
        return new HeldCertificate.Builder().signedBy(root);
    }

    /** For a server on loopback, which trusts the clients of this authority. */
    public HandshakeCertificates server() {
        return server(certificate().addSubjectAlternativeName("127.0.0.1").build());
    }

    public HandshakeCertificates server(HeldCertificate own) {
        return new HandshakeCertificates.Builder()
                .heldCertificate(own)
                .addTrustedCertificate(root.certificate())
                .build();
    }

    public TlsFiles trustOnly() throws IOException {
        return new TlsFiles(write("ca.pem", root.certificatePem()), null, null);
    }

    public TlsFiles client() throws IOException {
        HeldCertificate client = certificate().build();
        return client(client.certificatePem(), client.privateKeyPkcs8Pem());
    }

    public TlsFiles client(String certificatePem, String keyPem) throws IOException {
        return new TlsFiles(trustOnly().ca(), write("client.pem", certificatePem), write("client.key", keyPem));
    }

    private Path write(String name, String pem) throws IOException {
        return Files.writeString(folder.resolve(name), pem);
    }
}
