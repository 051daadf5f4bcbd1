package dev.pcmconsole.services.http;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.config.TlsFiles;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.RawServer;
import dev.pcmconsole.services.testing.TestAuthority;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.interfaces.ECPrivateKey;
import java.util.List;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import mockwebserver3.MockResponse;
import mockwebserver3.SocketEffect;
import okhttp3.tls.HeldCertificate;
import okio.Buffer;
import okio.ByteString;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsTest extends HttpFixture {
    @TempDir
    Path folder;

    private TestAuthority authority;

    @BeforeEach
    void serveTls() {
        authority = new TestAuthority(folder);
        server.useHttps(authority.server().sslSocketFactory());
        answer(200, "[1]");
    }

    @Test
    void trustsAPrivateAuthorityOnlyWhenToldTo() throws Exception {
        assertFails(SourceState.ERROR, "source.tls.untrusted", () -> fetchWith(null));
        assertThat(fetchWith(authority.trustOnly())).hasSize(1);
    }

    @Test
    void refusesACertificateForAnotherHost() {
        serve(authority.certificate().addSubjectAlternativeName("elsewhere.example.org"));

        assertFails(SourceState.ERROR, "source.tls.wrongName", () -> fetchWith(authority.trustOnly()));
    }

    @Test
    void refusesAnExpiredCertificate() {
        serve(authority.certificate().addSubjectAlternativeName("127.0.0.1").validityInterval(1000, 2000));

        assertFails(SourceState.ERROR, "source.tls.expired", () -> fetchWith(authority.trustOnly()));
    }

    @Test
    void explainsAServerThatSpeaksNoTls() throws IOException {
        try (RawServer plain = RawServer.saying("HTTP/1.1 400 Bad Request\r\n\r\n")) {
            assertFails(SourceState.ERROR, "source.tls.failed", () -> fetch(to("https", plain.port())));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"RSA in PKCS 8", "RSA in PKCS 1", "EC in PKCS 8", "EC in SEC 1"})
    void presentsAClientCertificate(String form) throws Exception {
        server.requireClientAuth();
        HeldCertificate.Builder builder = authority.certificate();
        HeldCertificate client = (form.startsWith("RSA") ? builder.rsa2048() : builder.ecdsa256()).build();
        String key = switch (form) {
            case "RSA in PKCS 1" -> client.privateKeyPkcs1Pem();
            case "EC in SEC 1" -> sec1((ECPrivateKey) client.keyPair().getPrivate());
            default -> client.privateKeyPkcs8Pem();
        };

        fetchWith(authority.client(client.certificatePem(), key.replace("\n", "\r\n")));

        assertThat(server.takeRequest().getHandshake().peerCertificates()).startsWith(client.certificate());
    }

    @ParameterizedTest
    @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
    void namesAMissingOrWrongClientCertificate(String version) throws IOException {
        HeldCertificate stranger = new HeldCertificate.Builder().build();
        HeldCertificate expired =
                authority.certificate().validityInterval(1000, 2000).build();
        SSLSocketFactory sockets = authority.server().sslSocketFactory();
        try (RawServer strict = new RawServer(client -> {
            SSLSocket tls = (SSLSocket) sockets.createSocket(client, null, true);
            tls.setEnabledProtocols(new String[] {version});
            tls.setNeedClientAuth(true);
            tls.startHandshake();
        })) {
            ConnectionBuilder connection = to("https", strict.port());

            assertFails(
                    SourceState.ERROR, "source.tls.clientMissing", () -> fetch(connection.tls(authority.trustOnly())));
            for (HeldCertificate wrong : List.of(stranger, expired)) {
                TlsFiles files = authority.client(wrong.certificatePem(), wrong.privateKeyPkcs8Pem());
                assertFails(SourceState.ERROR, "source.tls.clientRefused", () -> fetch(connection.tls(files)));
            }
        }
    }

    @Test
    void doesNotBlameAnOptionalCertificateForAReplyThatBreaksOff() throws Exception {
        server.requestClientAuth();
        Http http = http(to("https", server.getPort()).tls(authority.trustOnly()), ReplyLimits.STANDARD);
        fetch(http);
        server.enqueue(new MockResponse.Builder()
                .body("[1,")
                .setHeader("Content-Length", 900)
                .onResponseEnd(new SocketEffect.CloseSocket())
                .build());

        assertFails(SourceState.UNREACHABLE, "source.dropped", () -> fetch(http));
    }

    @Test
    void takesAnAuthorityInDerFormAndNamesAKeyInThatForm() throws Exception {
        Path pem = authority.trustOnly().ca();
        Path ca = Files.write(
                folder.resolve("ca.cer"),
                Pem.certificates(Pem.read(pem), "").get(0).getEncoded());
        Path key = Files.write(
                folder.resolve("key.der"),
                authority.certificate().rsa2048().build().keyPair().getPrivate().getEncoded());

        assertThat(fetchWith(new TlsFiles(ca, null, null))).hasSize(1);
        assertFails(SourceState.ERROR, "source.tls.binary", () -> Tls.load(new TlsFiles(null, pem, key)));
    }

    @Test
    void readsTheFilesAgainAfterAFailure() throws Exception {
        Http http =
                http(to("https", server.getPort()).tls(new TestAuthority(folder).trustOnly()), ReplyLimits.STANDARD);
        assertFails(SourceState.ERROR, "source.tls.untrusted", () -> fetch(http));

        authority.trustOnly();

        assertThat(fetch(http)).hasSize(1);
    }

    @Test
    void namesWhatIsWrongWithAFile() throws IOException {
        HeldCertificate client = authority.certificate().build();
        String certificate = client.certificatePem();
        String key = client.privateKeyPkcs8Pem();

        assertFails(
                SourceState.ERROR,
                "source.file.missing",
                () -> Tls.load(new TlsFiles(folder.resolve("no"), null, null)));
        assertFails(SourceState.ERROR, "source.tls.noCertificate", () -> Tls.load(authority.client(key, key)));
        String otherKey = authority.certificate().build().privateKeyPkcs8Pem();
        assertFails(SourceState.ERROR, "source.tls.otherKey", () -> Tls.load(authority.client(certificate, otherKey)));
        assertFails(SourceState.ERROR, "source.tls.noKey", () -> Tls.load(authority.client(certificate, certificate)));
        assertFails(
                SourceState.ERROR,
                "source.tls.encryptedKey",
                () -> Tls.load(authority.client(certificate, key.replace("PRIVATE", "ENCRYPTED PRIVATE"))));
    }

    private JsonNode fetchWith(TlsFiles files) throws SourceException {
        return fetch(to("https", server.getPort()).tls(files));
    }

    private void serve(HeldCertificate.Builder own) {
        server.useHttps(authority.server(own.build()).sslSocketFactory());
    }

    /** As {@code openssl ecparam -genkey} writes it: the curve first, then a key that names the curve again. */
    private static String sec1(ECPrivateKey key) {
        ByteString curve = ByteString.decodeHex("06082a8648ce3d030107");
        ByteString der = new Buffer()
                .write(ByteString.decodeHex("30310201010420" + "%064x".formatted(key.getS()) + "a00a"))
                .write(curve)
                .readByteString();
        return block("EC PARAMETERS", curve) + block("EC PRIVATE KEY", der);
    }

    private static String block(String label, ByteString der) {
        return "-----BEGIN " + label + "-----\n" + der.base64() + "\n-----END " + label + "-----\n";
    }
}
