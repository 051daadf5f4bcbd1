package dev.pcmconsole.services.http;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.RawServer;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import okhttp3.Headers;
import okhttp3.Request;
import okhttp3.RequestBody;
import okio.Buffer;
import okio.ByteString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpTest extends HttpFixture {
    @Test
    void readsJsonWhateverItsContentTypeSays() throws SourceException {
        server.enqueue(new MockResponse.Builder()
                .addHeader("Content-Type", "text/html")
                .body("\uFEFF\n {\"名\": 1}")
                .build());

        assertThat(fetch(plain()).path("名").asInt()).isOne();
    }

    @ParameterizedTest
    @CsvSource({"5072fc66756e67, Pr\uFFFDfung", "d1b5c1b7, \u0475\uFFFD\uFFFD", "61e8ae, a\uFFFD", "955c5c, \uFFFD\\"})
    void replacesBytesThatAreNotUtf8AndKeepsTheRest(String hex, String name) throws SourceException {
        Buffer body =
                new Buffer().writeUtf8("[\"").write(ByteString.decodeHex(hex)).writeUtf8("\", \"训练\"]");
        server.enqueue(new MockResponse.Builder().body(body).build());

        assertThat(fetch(plain())).extracting(JsonNode::asText).containsExactly(name, "训练");
    }

    @Test
    void takesAStringThatIsOverJacksonsOwnLimit() throws SourceException {
        answer(200, "[\"" + "x".repeat(21_000_000) + "\"]");

        assertThat(fetch(plain()).get(0).asText().length()).isEqualTo(21_000_000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | <!DOCTYPE html><p>Sign in | ERROR | source.html
            502 | <html>Bad Gateway</html> | ERROR | source.html
            401 | no | UNAUTHORIZED | source.refusedCredentials
            403 | <html>no</html> | UNAUTHORIZED | source.refusedCredentials
            400 | <html><title>400 No required SSL certificate was sent</title> | ERROR | source.tls.clientAlert
            200 | '' | ERROR | source.emptyReply
            500 | it broke | ERROR | source.unexpectedReply
            200 | {"a": [1, 2 | ERROR | source.cut
            200 | {"a": "hal | ERROR | source.cut
            200 | {"a": 1, | ERROR | source.cut
            200 | {"a": nope} | ERROR | source.badJson
            """)
    void explainsABadReply(int status, String body, SourceState state, String key) {
        answer(status, body);

        assertFails(state, key, () -> fetch(plain()));
    }

    @Test
    void quotesOnlyTheMaskedStartOfAnError() {
        answer(500, "failed for\npassword=hush " + "word ".repeat(5000));

        Message reason = assertFails(SourceState.ERROR, "source.unexpectedReply", () -> fetch(plain()));

        assertThat(reason.arguments().get(2))
                .asString()
                .startsWith("failed for password=••••")
                .hasSizeLessThan(210);
    }

    @Test
    void refusesAbsurdNesting() {
        answer(200, "[".repeat(100_000));

        assertFails(SourceState.ERROR, "source.tooDeep", () -> fetch(plain()));
    }

    @Test
    void limitsTheSizeAfterDecompression() throws IOException {
        Buffer packed = new Buffer();
        try (OutputStream out = new GZIPOutputStream(packed.outputStream())) {
            out.write(("[" + "0,".repeat(500_000) + "0]").getBytes(UTF_8));
        }
        server.enqueue(new MockResponse.Builder()
                .addHeader("Content-Encoding", "gzip")
                .body(packed)
                .build());

        assertFails(
                SourceState.ERROR,
                "source.tooLarge",
                () -> fetch(http(plain(), new ReplyLimits(100_000, Duration.ofMinutes(1)))));
    }

    @Test
    void endsAReplyThatDripsForEver() {
        server.enqueue(new MockResponse.Builder()
                .body("[" + "0,".repeat(5000) + "0]")
                .throttleBody(1, 10, TimeUnit.MILLISECONDS)
                .build());
        Http http = http(plain().timeout(Duration.ofSeconds(1)), new ReplyLimits(100_000, Duration.ofMillis(1200)));

        assertFails(SourceState.UNREACHABLE, "source.tooSlow", () -> fetch(http));
    }

    @ParameterizedTest
    @ValueSource(strings = {"http", "https"})
    void givesUpOnASilentServer(String scheme) throws IOException {
        try (RawServer silent = RawServer.silent()) {
            assertFails(
                    SourceState.UNREACHABLE,
                    "source.silent",
                    () -> fetch(to(scheme, silent.port()).timeout(Duration.ofMillis(200))));
            await().until(() -> silent.open() == 0);
        }
    }

    @Test
    void obeysATimeoutThatIsLongerThanTheReplyLimit() throws IOException {
        try (RawServer silent = RawServer.silent()) {
            Http http = http(
                    to("http", silent.port()).timeout(Duration.ofMillis(200)),
                    new ReplyLimits(1000, Duration.ofMillis(1)));

            assertThat(catchThrowableOfType(SourceException.class, () -> fetch(http))
                            .reason()
                            .arguments())
                    .contains(Duration.ofMillis(200));
        }
    }

    @Test
    void explainsARefusal() throws IOException {
        try (Socket refusing = RawServer.refusing()) {
            assertFails(SourceState.UNREACHABLE, "source.refused", () -> fetch(to("http", refusing.getLocalPort())));
        }
    }

    @Test
    void explainsAnotherProtocolAndADroppedConnection() throws IOException {
        try (RawServer ssh = RawServer.saying("SSH-2.0-Example\r\n");
                RawServer dying = RawServer.saying("HTTP/1.1 200 OK\r\nContent-Length: 900\r\n\r\n{\"a\": [")) {
            assertFails(SourceState.ERROR, "source.notHttp", () -> fetch(to("http", ssh.port())));
            assertFails(SourceState.UNREACHABLE, "source.dropped", () -> fetch(to("http", dying.port())));
        }
    }

    @Test
    void explainsAnUnknownName() {
        SourceException failure = NetworkFailures.explain(new IOException(new UnknownHostException()), plain().build());

        assertThat(failure.reason().key()).isEqualTo("source.unknownHost");
    }

    @Test
    void neverFollowsARedirectToAnotherServer() throws IOException {
        try (MockWebServer other = new MockWebServer()) {
            other.start(InetAddress.getLoopbackAddress(), 0);
            redirect("http://127.0.0.1:" + other.getPort() + "/login?state=hush");

            Message reason = assertFails(
                    SourceState.ERROR,
                    "source.redirected",
                    () -> fetch(plain().secretHeaders(Map.of("X-Api-Key", TestSources.TOKEN_REF))));

            assertThat(other.getRequestCount()).isZero();
            assertThat(reason.toString()).contains("/login").doesNotContain("hush");
        }
    }

    @Test
    void sendsTheConnectionsHeadersWithReadsAndWritesAndReadsASecretOneAgainAfterAFailure(@TempDir Path folder)
            throws Exception {
        Path key = Files.writeString(folder.resolve("key"), "Bearer first-key\n");
        SourceOpener.Opened opened = sources.open(
                plain().headers(Map.of("X-Scope-OrgID", "gpu"))
                        .secretHeaders(Map.of("x-token", new SecretRef.InFile(key))),
                ReplyLimits.STANDARD);
        Http http = opened.context().http();
        answer(200, "[1]");
        answer(200, "[1]");

        fetch(http);
        Files.writeString(key, "second-key");
        assertThat(opened.context().credentials().changed()).isTrue();
        http.write(
                new Request.Builder()
                        .url(http.url("do").build())
                        .post(RequestBody.EMPTY)
                        .build(),
                Reply::tree);

        for (String secret : List.of("Bearer first-key", "second-key")) {
            Headers sent = server.takeRequest().getHeaders();
            assertThat(sent.values("X-Scope-OrgID")).containsExactly("gpu");
            assertThat(sent.values("X-Token")).containsExactly(secret);
        }
        assertThat(opened.context().redactor().text("first-key second-key gpu")).isEqualTo("•••• •••• gpu");
    }

    @Test
    void namesAHeaderWhoseSecretIsMissingAndSendsNothing() {
        ConnectionBuilder connection = plain().secretHeaders(Map.of("X-Api-Key", new SecretRef.InEnvironment("UNSET")));

        assertThat(assertFails(SourceState.ERROR, "secret.header", () -> fetch(connection))
                        .toString())
                .contains("X-Api-Key", "UNSET");
        assertThat(server.getRequestCount()).isZero();
    }

    @Test
    void followsARedirectWithinTheServerButNotInCircles() throws Exception {
        redirect("/moved");
        answer(200, "[1]");
        assertThat(fetch(plain())).hasSize(1);
        server.takeRequest();
        assertThat(server.takeRequest().getHeaders().get("X-Token")).isEqualTo(TestSources.TOKEN);

        IntStream.range(0, 10).forEach(hop -> redirect("/data"));
        assertFails(SourceState.ERROR, "source.redirectLoop", () -> fetch(plain()));
        assertThat(server.getRequestCount()).isEqualTo(6);
    }

    @Test
    void endsACallInFlightWhenClosed() throws IOException {
        try (RawServer silent = RawServer.silent()) {
            Http http = http(to("http", silent.port()).timeout(Duration.ofHours(1)), ReplyLimits.STANDARD);
            CompletableFuture<SourceException> reading =
                    CompletableFuture.supplyAsync(() -> catchThrowableOfType(SourceException.class, () -> fetch(http)));
            await().until(() -> silent.accepted() == 1);

            http.close();

            assertThat(reading).succeedsWithin(Duration.ofSeconds(30)).isNotNull();
        }
    }

    private ConnectionBuilder plain() {
        return to("http", server.getPort());
    }

    private void redirect(String location) {
        server.enqueue(new MockResponse.Builder()
                .code(302)
                .addHeader("Location", location)
                .build());
    }
}
