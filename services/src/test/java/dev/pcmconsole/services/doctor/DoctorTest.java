package dev.pcmconsole.services.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.RawServer;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DoctorTest {
    private final PrometheusType type = new PrometheusType();
    private final Doctor doctor = new Doctor(
            new SourceOpener(
                    new TestClock(TestSources.START), Map.of("TEST_TOKEN", TestSources.TOKEN), ReplyLimits.STANDARD),
            type);

    private ConnectionBuilder to(String scheme, int port) {
        return Connection.to("metrics", type, TestSources.loopback(scheme, port));
    }

    private static List<String> steps(Checkup checkup) {
        return checkup.steps().stream()
                .map(step -> step.title().key() + (step.passed() ? "" : " failed"))
                .toList();
    }

    @Test
    void itStopsAtAClosedPort() throws IOException {
        try (Socket closed = RawServer.refusing()) {
            Checkup checkup = doctor.check(to("http", closed.getLocalPort()).build());

            assertThat(steps(checkup)).containsExactly("doctor.name", "doctor.port failed");
            assertThat(checkup.healthy()).isFalse();
        }
    }

    @Test
    void itStopsAtAPortThatDoesNotSpeakTls() throws IOException {
        try (RawServer plain = RawServer.saying("HTTP/1.1 400 Bad Request\r\n\r\n")) {
            assertThat(steps(doctor.check(to("https", plain.port()).build())))
                    .containsExactly("doctor.name", "doctor.port", "doctor.tls failed");
        }
    }

    @Test
    void itStopsAtAMissingToken() throws IOException {
        try (RawServer server = RawServer.silent()) {
            Checkup checkup = doctor.check(to("http", server.port())
                    .token(new SecretRef.InEnvironment("UNSET"))
                    .build());

            assertThat(steps(checkup)).endsWith("doctor.token failed");
            assertThat(checkup.toString()).contains("UNSET");
        }
    }

    @Test
    void aTokenThatTheServerEchoesIsMasked() throws IOException {
        try (RawServer echo =
                RawServer.saying("HTTP/1.1 500 Oops\r\nConnection: close\r\n\r\nbad " + TestSources.TOKEN)) {
            Checkup checkup = doctor.check(
                    to("http", echo.port()).token(TestSources.TOKEN_REF).build());

            assertThat(steps(checkup))
                    .contains("doctor.token")
                    .last()
                    .asString()
                    .endsWith("failed");
            assertThat(checkup.toString()).contains("bad ").doesNotContain(TestSources.TOKEN);
        }
    }
}
