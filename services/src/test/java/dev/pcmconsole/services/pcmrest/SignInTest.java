package dev.pcmconsole.services.pcmrest;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.demo.net.Tokens;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.pcmrest.api.RestApi;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.api.SignIn;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.MockServers;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignInTest {
    private static final String PASSWORD = "口令 \"hunter\" 22";

    @RegisterExtension
    final TestSources sources = new TestSources();

    @TempDir
    Path folder;

    private final MockWebServer server = MockServers.create();
    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final List<String> signIns = new CopyOnWriteArrayList<>();
    private volatile Supplier<MockResponse> signIn = this::issue;
    private volatile String accepted = "";
    private volatile Duration life = Duration.ofHours(1);
    private SourceContext context;
    private RestApi api;

    @BeforeEach
    void start() throws IOException {
        server.setDispatcher(new Dispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
                if (request.getUrl().encodedPath().endsWith("/login")) {
                    signIns.add(request.getUrl().encodedPath() + " "
                            + request.getBody().utf8());
                    return signIn.get();
                }
                calls.add(request.getMethod() + " " + request.getUrl().encodedPath());
                return ("Bearer " + accepted).equals(request.getHeaders().get("Authorization"))
                        ? FakeCoordinator.data("{}")
                        : FakeCoordinator.reply(200, "{'code':401,'message':'expired'}");
            }
        });
        server.start(InetAddress.getLoopbackAddress(), 0);
        Files.writeString(folder.resolve("password"), PASSWORD + "\n");
        open(Map.of("user", "ops"), Map.of());
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void itSignsInOnceAndAgainBeforeTheTokenEnds() throws Exception {
        read();
        sources.clock.advance(Duration.ofMinutes(50));
        read();
        assertThat(signIns)
                .containsExactly("/jcc-admin/admin/login {\"username\":\"ops\",\"password\":\"口令 \\\"hunter\\\" 22\"}");

        sources.clock.advance(Duration.ofMinutes(5));
        read();
        assertThat(signIns).hasSize(2);
        assertThat(calls).as("no call was refused").hasSize(3);
        assertThat(context.redactor().text("bad " + accepted + PASSWORD)).doesNotContain(accepted, "hunter");
    }

    @Test
    void aTokenServesToItsEndWhileTheSignInIsDown() throws Exception {
        read();
        signIn = () -> FakeCoordinator.reply(502, "");
        sources.clock.advance(Duration.ofMinutes(55));
        read();
        read();
        assertThat(signIns).hasSize(2);

        sources.clock.advance(Duration.ofMinutes(5));
        assertFails(SourceState.ERROR, "rest.signIn.failed", this::read);
    }

    @Test
    void aTokenThatSeemsEndedAtOnceIsStillUsed() throws Exception {
        life = Duration.ofHours(-8);
        read();
        read();

        assertThat(signIns).hasSize(1);
    }

    @Test
    void aRefusedReadSignsInOnceMoreAndNoOftener() throws Exception {
        read();
        accepted = "another";
        read();
        assertThat(signIns).hasSize(2);

        accepted = "another";
        assertFails(SourceState.UNAUTHORIZED, "rest.refusedToken", this::read);
        assertThat(signIns).hasSize(2);
    }

    @Test
    void aRefusedWriteIsNotRepeated() throws Exception {
        read();
        accepted = "another";

        assertFails(SourceState.UNAUTHORIZED, "rest.signIn.notRepeated", () -> api.write(Route.DELETE_TASK.with("7")));
        read();

        assertThat(calls).filteredOn(call -> call.startsWith("DELETE")).hasSize(1);
        assertThat(signIns).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "200|{'code':500,'message':'no'}",
                "401|``",
                "400|{'msg':'bad'}",
                "200|{'code':200,'data':{}}",
                "200|wrong password",
                "401|{'msg':",
                "302|``",
                "307|``"
            })
    void aRefusedPasswordWaitsForAChangeOrForTheUser(int status, String body) throws Exception {
        signIn = () -> FakeCoordinator.reply(status, body)
                .newBuilder()
                .addHeader("Location", "/login?error")
                .build();
        for (int round = 0; round < 3; round++) {
            assertFails(SourceState.UNAUTHORIZED, "rest.signIn.refused", this::read);
            context.credentials().distrust();
            sources.clock.advance(Duration.ofHours(1));
        }
        assertThat(signIns).hasSize(1);
        assertThat(context.credentials().changed()).isFalse();

        context.credentials().forgetRefusal();
        assertFails(SourceState.UNAUTHORIZED, "rest.signIn.refused", this::read);
        assertThat(signIns).hasSize(2);

        signIn = this::issue;
        Files.writeString(folder.resolve("password"), "a better one");
        assertThat(context.credentials().changed()).isTrue();
        read();
        assertThat(calls).hasSize(1);
    }

    @Test
    void aRefusalThatQuotesThePasswordIsMasked() {
        signIn = () -> FakeCoordinator.reply(400, "{'message':'wrong: 口令 \\'hunter\\' 22'}");

        assertThat(assertFails(SourceState.UNAUTHORIZED, "rest.signIn.refused", this::read)
                        .toString())
                .contains("wrong")
                .doesNotContain("hunter");
    }

    @Test
    void aMissingSignInNamesItsSettingAndIsTriedAgain() throws Exception {
        signIn = () -> FakeCoordinator.reply(404, "");
        assertFails(SourceState.ERROR, "rest.signIn.notThere", this::read);

        sources.clock.advance(Duration.ofMinutes(1));
        signIn = this::issue;
        read();
    }

    @Test
    void aFailedSignInWaitsForAMinuteOrForTheUser() throws Exception {
        signIn = () -> new MockResponse.Builder()
                .code(503)
                .addHeader("Retry-After", "0")
                .build();
        for (int call = 0; call < 3; call++) {
            assertFails(SourceState.ERROR, "rest.signIn.failed", this::read);
            sources.clock.advance(Duration.ofSeconds(19));
        }
        assertThat(signIns).hasSize(1);

        signIn = this::issue;
        context.credentials().forgetRefusal();
        read();
        assertThat(signIns).hasSize(2);
    }

    @Test
    void thePathsAreSettings() throws Exception {
        open(
                Map.of("user", "ops", "signInPath", "/auth/login"),
                Map.of(Route.STRATEGIES.path, "ai/strategies", Route.DELETE_TASK.path, "/pcm/v2/tasks"));

        read();
        api.write(Route.DELETE_TASK.with("7"));

        assertThat(signIns).singleElement().asString().startsWith("/auth/login ");
        assertThat(calls).containsExactly("GET /pcm/v1/ai/strategies", "DELETE /pcm/v2/tasks/7");
    }

    @ParameterizedTest
    @CsvSource({
        "https://pcm.example.org, false, true",
        "http://pcm.example.org, true, true",
        "http://localhost:8999, false, true",
        "http://127.0.0.2, false, true",
        "http://[::1], false, true",
        "http://pcm.example.org, false, false",
        "http://192.0.2.1, false, false",
        "http://localhost.example.org, false, false",
        "http://127.0.0.1.example.org, false, false"
    })
    void aPasswordGoesOnlyWhereNobodyCanReadIt(String url, boolean tunnelled, boolean allowed) {
        assertThat(SignIn.isPrivate(HttpUrl.get(url), tunnelled)).isEqualTo(allowed);
    }

    private void open(Map<String, String> texts, Map<String, String> routes) {
        SourceOpener.Opened opened = sources.open(
                Connection.to("rest", new PcmRestType(), TestSources.loopback("http", server.getPort()))
                        .texts(texts)
                        .routes(routes)
                        .password(new SecretRef.InFile(folder.resolve("password"))),
                ReplyLimits.STANDARD);
        context = opened.context();
        api = new RestApi(opened.connection(), context);
    }

    private JsonNode read() throws SourceException {
        return api.read(Route.STRATEGIES.with());
    }

    private MockResponse issue() {
        accepted = Tokens.jwt("ops", sources.clock.instant(), life);
        return FakeCoordinator.data("{'token':'" + accepted + "','tokenHead':'Bearer '}");
    }
}
