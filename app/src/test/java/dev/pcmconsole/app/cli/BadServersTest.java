package dev.pcmconsole.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.services.testing.MockServers;
import dev.pcmconsole.services.testing.RawServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadServersTest {
    private static final String JOBS = """
            {"jobs": [
              {"job_id": 1, "job_state": "RUNNING", "name": "red\\u001b[31m\\u009b2J\\u202e\\nline"},
              {"job_id": 2, "job_state": "ODD\\u0007", "name": "=SUM(1,2)", "account": "@all"}]}""";

    @TempDir
    Path home;

    private final MockWebServer slurm = MockServers.create();

    @BeforeEach
    void serveOddJobs() throws IOException {
        slurm.setDispatcher(new Dispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
                List<String> path = request.getUrl().pathSegments();
                String body = switch (path.get(path.size() - 1)) {
                    case "ping" -> "{\"meta\": {}, \"pings\": [{\"hostname\": \"a\", \"ping\": \"UP\"}]}";
                    case "jobs" -> JOBS;
                    default -> "{\"nodes\": [], \"partitions\": []}";
                };
                return new MockResponse.Builder()
                        .code(path.contains("v0.0.38") ? 200 : 404)
                        .body(path.contains("v0.0.38") ? body : "No such route.")
                        .build();
            }
        });
        slurm.start(InetAddress.getLoopbackAddress(), 0);
    }

    @AfterEach
    void stop() {
        slurm.close();
    }

    private static String site(String name, int port, String timeout) {
        return "{name: %s, type: slurm, url: 'http://127.0.0.1:%d/', timeout: %s}".formatted(name, port, timeout);
    }

    private String good() {
        return site("good", slurm.getPort(), "30s");
    }

    @Test
    void eachBadServerMarksOnlyItselfAndTheRestIsPrinted() throws IOException {
        try (RawServer hanging = RawServer.silent();
                Socket refusing = RawServer.refusing();
                RawServer page = RawServer.saying(
                        "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n<html>Sign in</html>")) {
            String config = Run.config(
                    home,
                    good(),
                    site("hangs", hanging.port(), "200ms"),
                    site("refuses", refusing.getLocalPort(), "30s"),
                    site("page", page.port(), "30s"));

            Run get = Run.at(home, config, "get", "tasks", "-o", "json");
            Run status = Run.at(home, config, "status");
            Run doctor = Run.at(home, config, "doctor");

            assertThat(get.json().get("items")).hasSize(2);
            assertThat(get.json().get("demo").asBoolean()).isFalse();
            assertThat(get.json().get("sources").findValuesAsText("state"))
                    .containsExactly("ok", "unreachable", "unreachable", "error");
            assertThat(List.of(get, status, doctor)).allSatisfy(run -> {
                assertThat(run.out()).contains("sent nothing", "refused the connection", "a web page");
                assertThat(run.out() + run.err()).doesNotContain("Exception", "\tat ");
                assertThat(run.status()).isEqualTo(3);
            });
            assertThat(doctor.out()).contains("What to do", "1 of 4 connections passed");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "json", "csv"})
    void controlCharactersDoNotReachTheTerminal(String format) throws IOException {
        Run run = Run.at(home, Run.config(home, good()), "get", "tasks", "-o", format);

        assertThat(run.out())
                .contains("red", "ODD")
                .doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\\r\\n]]")
                .doesNotContain("\nline");
        assertThat(run.status()).isZero();
    }

    @Test
    void formulasStayTextInCsvAndUnchangedInJson() throws IOException {
        String config = Run.config(home, good());

        assertThat(Run.at(home, config, "get", "tasks", "-o", "csv").out()).contains("\"'=SUM(1,2)\"", ",'@all,");
        assertThat(Run.at(home, config, "get", "tasks", "-o", "json").json().findValuesAsText("name"))
                .contains("=SUM(1,2)");
    }
}
