package dev.pcmconsole.services.http;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.config.TlsFiles;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.RawServer;
import dev.pcmconsole.services.testing.TestAuthority;
import java.io.IOException;
import java.nio.file.Path;
import java.security.interfaces.ECPrivateKey;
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

    @Test
    void failsPlainlyWithoutTheClientCertificate() {
        server.requireClientAuth();

        assertThatThrownBy(() -> fetchWith(authority.trustOnly())).isInstanceOf(SourceException.class);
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
