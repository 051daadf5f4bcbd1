package dev.pcmconsole.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Backends;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.history.History;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.zip.InflaterInputStream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordTest {
    private static final String SECRET = "s3cr3t-planted-token-value";
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @TempDir
    Path home;

    @Test
    void itRecordsWithNoDisplayTakesUpANewConfigurationAndCommandsReadItBack() throws Exception {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try (MockWebServer server = new MockWebServer()) {
            server.setDispatcher(new Dispatcher() {
                @Override
                public MockResponse dispatch(RecordedRequest request) {
                    return new MockResponse.Builder()
                            .code(500)
                            .body("bad token " + SECRET)
                            .build();
                }
            });
            server.start(InetAddress.getLoopbackAddress(), 0);
            String connection = "{name: %s, type: prometheus, url: 'http://127.0.0.1:" + server.getPort()
                    + "', token: {env: TOKEN}}";
            String config = Run.config(home, connection.formatted("first"));
            Host host = Run.host(home, Map.of("TOKEN", SECRET), Run::noDisplay, OutputStream.nullOutputStream(), log);
            FutureTask<Integer> status = new FutureTask<>(() -> Cli.run(host, config, "record"));
            Thread recorder = new Thread(status);
            recorder.start();
            Instant early;
            try {
                early = awaitRecorded(config, "first");
                Files.writeString(home.resolve("config.yaml"), "connections: [");
                await().atMost(PATIENCE)
                        .until(() -> log.toString(UTF_8).contains("earlier configuration stays in use"));
                Run.config(home, connection.formatted("second"));
                awaitRecorded(config, "second");
                try (Backend window = open(host)) {
                    assertThat(window.past().extent().notes().get(0).key()).isEqualTo("replay.byRecorder");
                }
            } finally {
                recorder.interrupt();
            }
            assertThat(status.get()).isZero();
            int asked = server.getRequestCount();

            Run past = Run.at(home, config, "get", "gpus", "--at", early.toString(), "-o", "json");
            Run never = Run.at(home, config, "--at", "2h", "status");

            assertThat(past.json().at("/sources/0/name").asText()).isEqualTo("first");
            assertThat(past.json().at("/sources/0/message").asText()).contains("bad token");
            assertThat(past.err()).contains("As recorded at", "no longer has: first");
            assertThat(never.err()).contains("Nothing was recorded at", "The nearest recorded time is");
            assertThat(never.status()).isEqualTo(3);
            assertThat(server.getRequestCount()).isEqualTo(asked);
            try (Backend after = open(host)) {
                assertThat(after.past().extent().recorded()).hasSize(1);
            }
            assertThat(log.toString(UTF_8) + journalText())
                    .contains("bad token")
                    .doesNotContain(SECRET);
            assertThat(log.toString(UTF_8)).contains("The recorder has stopped");
        }
    }

    private Backend open(Host host) throws Exception {
        return host.backends()
                .get()
                .open(new Backends.Request(home.resolve("config.yaml"), null, true, Appetite.SUMMARY));
    }

    /** A recorded time at which that source is the only one, and has failed. */
    private Instant awaitRecorded(String config, String source) {
        Instant[] found = new Instant[1];
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(300))
                .ignoreExceptions()
                .until(() -> {
                    try (Backend reader = open(Run.host(
                            home,
                            Map.of(),
                            Run::noDisplay,
                            OutputStream.nullOutputStream(),
                            OutputStream.nullOutputStream()))) {
                        found[0] = reader.past().extent().recorded().get(0).to();
                    }
                    JsonNode shown = Run.at(home, config, "get", "gpus", "--at", found[0].toString(), "-o", "json")
                            .json()
                            .at("/sources/0");
                    return shown.path("name").asText().equals(source)
                            && !shown.path("state").asText().equals("loading");
                });
        return found[0];
    }

    /** The journal is compressed, so a search of the file itself would find nothing. */
    private String journalText() throws Exception {
        Path file = History.fileFor(home.resolve(".local/share/pcm-console"), home.resolve("config.yaml"));
        StringBuilder text = new StringBuilder();
        try (java.sql.Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
                ResultSet rows = database.createStatement()
                        .executeQuery("SELECT readings FROM journal UNION ALL SELECT samples FROM journal")) {
            while (rows.next()) {
                text.append(new String(new InflaterInputStream(rows.getBinaryStream(1)).readAllBytes(), UTF_8));
            }
        }
        assertThat(text).contains("bad token");
        return text.toString();
    }
}
