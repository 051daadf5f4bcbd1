package dev.pcmconsole.services.pcmgrpc;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.config.TlsFiles;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.RawServer;
import dev.pcmconsole.services.testing.TestAuthority;
import dev.pcmconsole.services.testing.TestProxy;
import io.grpc.InsecureServerCredentials;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.TlsServerCredentials;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import okhttp3.HttpUrl;
import okhttp3.Protocol;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TransportTest extends CoordinatorFixture {
    @TempDir
    Path folder;

    @Test
    void connectsAtTheVeryNextPollAfterAnOutage() throws Exception {
        int port;
        try (Socket refusing = RawServer.refusing()) {
            port = refusing.getLocalPort();
            source = sources.open(connection("http", port));
            for (int poll = 0; poll < 3; poll++) {
                assertFails(SourceState.UNREACHABLE, "source.refused", source::read);
            }
        }
        try (FakeCoordinator back = new FakeCoordinator(port, InsecureServerCredentials.create())) {
            assertThat(source.read().problems()).isEmpty();
            assertThat(back.calls).isNotEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"http", "https"})
    void givesUpOnASilentServerAndLeavesNoSocketOpen(String scheme) throws IOException {
        try (RawServer silent = RawServer.silent()) {
            source = sources.open(connection(scheme, silent.port()).timeout(Duration.ofMillis(500)));

            assertFails(SourceState.UNREACHABLE, "grpc.silent", source::read);
            await().until(() -> silent.open() == 0);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "HTTPS_PROXY, http://ops:sesame@, (?s)CONNECT far.test:2004 .*Proxy-Authorization: Basic b3BzOnNlc2FtZQ==.*",
        "http_proxy, '', (?s)CONNECT far.test:2004 .*",
        "HTTPS_PROXY, socks5://, SOCKS far.test:2004"
    })
    void goesThroughTheEnvironmentsProxy(String variable, String prefix, String asked) throws Exception {
        try (TestProxy proxy = new TestProxy(server.port())) {
            sources.environment.put(variable, prefix + proxy.address());
            source = sources.open(connection().url(HttpUrl.get("http://far.test:2004")));

            assertThat(participant().name()).isEqualTo("lakeside");
            assertThat(proxy.asked).singleElement().asString().matches(asked);
        }
    }

    @Test
    void repeatsAReadOnceAfterAShortRetryAfter() {
        server.failures.put("listPhyInformation", Status.RESOURCE_EXHAUSTED);
        server.trailers.put(Metadata.Key.of("retry-after", Metadata.ASCII_STRING_MARSHALLER), "0");

        assertFails(SourceState.ERROR, "grpc.failedWithoutText", source::read);
        assertThat(server.calls).filteredOn("listPhyInformation"::equals).hasSize(2);
    }

    @Test
    void oneNameThatIsNotUtf8SpoilsNoOther() throws SourceException {
        ByteString latin1 = ByteString.copyFrom("Prüfung", ISO_8859_1);
        // The bytes must reach the wire unchecked, so they travel as an unknown field with the name's number.
        register(ID + 1, "")
                .setUnknownFields(UnknownFieldSet.newBuilder()
                        .addField(
                                ParticipantPhyReq.NAME_FIELD_NUMBER,
                                UnknownFieldSet.Field.newBuilder()
                                        .addLengthDelimited(latin1)
                                        .build())
                        .build());

        assertThat(source.read().participants())
                .extracting(Participant::name)
                .containsExactly("lakeside", "Pr\uFFFDfung");
    }

    @Test
    void blamesAProxyThatRefuses() throws IOException {
        try (TestProxy proxy = new TestProxy(server.port())) {
            proxy.refuseWith(407);
            sources.environment.put("HTTPS_PROXY", proxy.address());
            source = sources.open(connection().url(HttpUrl.get("http://far.test:2004")));

            assertFails(SourceState.ERROR, "source.proxy.credentials", source::read);
        }
    }

    @Test
    void endsACallInFlightWhenClosed() {
        server.hanging.add("listPhyInformation");
        source = sources.open(connection().timeout(Duration.ofHours(1)));
        CompletableFuture<SourceException> reading =
                CompletableFuture.supplyAsync(() -> catchThrowableOfType(SourceException.class, source::read));
        await().until(() -> !server.calls.isEmpty());

        source.close();

        assertThat(reading).succeedsWithin(Duration.ofSeconds(30)).isNotNull();
    }

    @Test
    void explainsAHostNameThatGrpcDoesNotTake() {
        SourceOpener.Opened opened =
                sources.open(connection().url(HttpUrl.get("http://pcm_core.invalid:2004")), ReplyLimits.STANDARD);
        ChannelOpener channels = new ChannelOpener(opened.connection(), opened.context());

        // No rpc is made, so the name is never looked up.
        assertFails(SourceState.ERROR, "grpc.badHost", () -> channels.call(rpcs -> rpcs));
    }

    @Test
    void saysThatAnHttp1ServerDoesNotSpeakGrpc() throws IOException {
        try (RawServer rest = RawServer.saying("HTTP/1.1 400 Bad Request\r\n\r\n<html>Bad Request</html>")) {
            assertFails(SourceState.UNREACHABLE, "grpc.notGrpc", sources.open(connection("http", rest.port()))::read);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 404, 502})
    void recognisesAWebPageOverHttp2(int status) throws IOException {
        try (MockWebServer proxy = new MockWebServer()) {
            proxy.setProtocols(List.of(Protocol.H2_PRIOR_KNOWLEDGE));
            proxy.enqueue(new MockResponse.Builder()
                    .code(status)
                    .addHeader("content-type", "text/html")
                    .body("<html>Sign in</html>")
                    .build());
            proxy.start(InetAddress.getLoopbackAddress(), 0);

            assertFails(SourceState.ERROR, "grpc.webServer", sources.open(connection("http", proxy.getPort()))::read);
        }
    }

    @Test
    void trustsAPrivateAuthorityOnlyWhenToldTo() throws Exception {
        TestAuthority authority = new TestAuthority(folder);
        serveTls(authority.server(), TlsServerCredentials.ClientAuth.NONE);

        assertThat(overTls(authority.trustOnly()).read().problems()).isEmpty();
        assertFails(SourceState.ERROR, "source.tls.untrusted", overTls(null)::read);
        assertFails(SourceState.UNREACHABLE, "grpc.notGrpc", sources.open(connection())::read);
    }

    @Test
    void refusesACertificateForAnotherHost() throws Exception {
        TestAuthority authority = new TestAuthority(folder);
        serveTls(
                authority.server(authority
                        .certificate()
                        .addSubjectAlternativeName("elsewhere.example.org")
                        .build()),
                TlsServerCredentials.ClientAuth.NONE);

        assertFails(SourceState.ERROR, "source.tls.wrongName", overTls(authority.trustOnly())::read);
    }

    @Test
    void presentsAClientCertificate() throws Exception {
        TestAuthority authority = new TestAuthority(folder);
        serveTls(authority.server(), TlsServerCredentials.ClientAuth.REQUIRE);

        HeldCertificate stranger = new HeldCertificate.Builder().build();
        assertFails(SourceState.ERROR, "source.tls.clientMissing", overTls(authority.trustOnly())::read);
        assertFails(
                SourceState.ERROR,
                "source.tls.clientRefused",
                overTls(authority.client(stranger.certificatePem(), stranger.privateKeyPkcs8Pem()))::read);
        assertThat(server.calls).isEmpty();
        assertThat(overTls(authority.client()).read().problems()).isEmpty();
    }

    private Source overTls(TlsFiles files) {
        return sources.open(connection("https", server.port()).tls(files));
    }

    private void serveTls(HandshakeCertificates tls, TlsServerCredentials.ClientAuth clients) throws IOException {
        server.close();
        server = new FakeCoordinator(
                0,
                TlsServerCredentials.newBuilder()
                        .keyManager(tls.keyManager())
                        .trustManager(tls.trustManager())
                        .clientAuth(clients)
                        .build());
    }
}
