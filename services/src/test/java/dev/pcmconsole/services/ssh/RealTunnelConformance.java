package dev.pcmconsole.services.ssh;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.alertmanager.AlertmanagerType;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.doctor.Checkup;
import dev.pcmconsole.services.doctor.Doctor;
import dev.pcmconsole.services.http.Http;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.live.SourceTypes;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.source.SourceType;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.testing.PlayedAlertmanager;
import dev.pcmconsole.services.testing.RawServer;
import dev.pcmconsole.services.testing.RealPrometheus;
import dev.pcmconsole.services.testing.RealSshd;
import dev.pcmconsole.services.testing.TestAuthority;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import mockwebserver3.MockWebServer;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Reads servers through a real sshd behind a real jump host. */
class RealTunnelConformance {
    @RegisterExtension
    final TestSources sources = new TestSources();

    @TempDir
    Path folder;

    @AutoClose
    private RealSshd gate;

    @AutoClose
    private RealSshd login;

    @BeforeEach
    void prepare() throws IOException {
        gate = new RealSshd(folder, "gate").start();
        login = new RealSshd(folder, "login").behind(gate);
    }

    @Test
    void prometheusIsReadOverOneLogInAndAgainAfterItIsLost() throws Exception {
        try (RealPrometheus server = RealPrometheus.start(folder)) {
            Connection connection = through(new PrometheusType(), server.url()).build();
            login.start();
            try (SourceOpener.Opened opened = opener().open(connection)) {
                assertThat(opened.source().read().gpus()).hasSize(4);
                assertThat(opened.source().read().gpus()).hasSize(4);
                assertThat(login.logIns()).isEqualTo(1);

                login.close();
                assertThatThrownBy(opened.source()::read).isInstanceOf(SourceException.class);
                login.start();
                await().atMost(Duration.ofSeconds(30))
                        .ignoreExceptions()
                        .until(() -> opened.source().read().gpus().size() == 4);
            }
            assertThat(new Doctor(opener(), new PrometheusType())
                            .check(connection)
                            .steps())
                    .allMatch(Checkup.Step::passed)
                    .extracting(step -> step.title().key())
                    .startsWith("doctor.ssh", "doctor.logIn", "doctor.shell", "doctor.tunnel");
        }
    }

    @Test
    void everyInstanceOfAnAlertmanagerIsReadOverOneLogIn() throws Exception {
        try (PlayedAlertmanager first = new PlayedAlertmanager();
                PlayedAlertmanager peer = new PlayedAlertmanager()) {
            peer.answer("GET alerts", 200, "[{'fingerprint': 'a1', 'labels': {'alertname': 'DiskFull'}}]");
            login.start();
            Source source =
                    sources.open(through(new AlertmanagerType(), first.url().toString())
                            .lists(Map.of("peers", List.of(peer.url().toString()))));

            assertThat(source.read().foreignAlerts()).hasSize(1);
            assertThat(login.logIns()).isEqualTo(1);

            login.close();
            assertThatThrownBy(source::read).isInstanceOf(SourceException.class);
        }
    }

    @Test
    void grpcKubernetesAndHttpGiveTheirRowsThroughATunnelAndNoneWithoutIt() throws Exception {
        login.start();
        try (DemoFederation demo = DemoFederation.start(DemoSize.SMALL, sources.clock)) {
            demo.writeConfig(folder.resolve("demo.yaml"));
            Collection<Connection> oneOfEachType = new ConfigParser(
                            SourceTypes.ALL, UserFolders.of("Linux", folder, Map.of()))
                    .read(folder.resolve("demo.yaml")).connections().stream()
                            .filter(connection ->
                                    Set.of("pcm-grpc", "kubernetes", "slurm").contains(connection.typeName()))
                            .collect(Collectors.toMap(
                                    Connection::typeName, connection -> connection, (first, other) -> first))
                            .values();
            assertThat(oneOfEachType).hasSize(3);

            for (Connection direct : oneOfEachType) {
                Report expected =
                        sources.open(ConnectionBuilder.builder(direct)).read();
                Report found = sources.open(ConnectionBuilder.builder(direct).ssh(login.target()))
                        .read();
                assertThat(found.participants()).as(direct.name()).isNotEmpty().isEqualTo(expected.participants());
                assertThat(found.tasks()).hasSameSizeAs(expected.tasks());
            }
            login.close();
            login.with("AllowTcpForwarding no").start();
            for (Connection direct : oneOfEachType) {
                Source barred = sources.open(ConnectionBuilder.builder(direct).ssh(login.target()));
                assertFails(SourceState.ERROR, "ssh.tunnel.forbidden", barred::read);
            }
        }
    }

    @Test
    void aCertificateIsCheckedAgainstTheRealName() throws Exception {
        login.start();
        TestAuthority authority = new TestAuthority(folder);
        try (MockWebServer server = new MockWebServer()) {
            server.useHttps(authority.server().sslSocketFactory());
            server.start(InetAddress.getLoopbackAddress(), 0);

            assertThat(http("https://127.0.0.1:" + server.getPort(), authority)
                            .shakeHands()
                            .peerCertificates())
                    .isNotEmpty();
            assertFails(
                    SourceState.ERROR,
                    "source.tls.wrongName",
                    http("https://localhost:" + server.getPort(), authority)::shakeHands);
        }
    }

    @Test
    void theNameIsLeftToTheFarEndAndAClosedPortIsNamed() throws Exception {
        login.start();
        try (Socket closed = RawServer.refusing()) {
            Source refused = sources.open(through(new PrometheusType(), "http://127.0.0.1:" + closed.getLocalPort()));
            assertThat(assertFails(SourceState.UNREACHABLE, "ssh.tunnel.said", refused::read)
                            .arguments())
                    .contains("Connection refused");
        }
        // The server permits only loopback, so it refuses this name without looking it up.
        Source named = sources.open(through(new PrometheusType(), "http://mon.invalid:9090"));
        assertThat(assertFails(SourceState.ERROR, "ssh.tunnel.forbidden", named::read)
                        .arguments())
                .contains("mon.invalid:9090");
    }

    private Http http(String url, TestAuthority authority) throws IOException {
        return sources.open(through(new PrometheusType(), url).tls(authority.trustOnly()), ReplyLimits.STANDARD)
                .context()
                .http();
    }

    private ConnectionBuilder through(SourceType type, String url) {
        return Connection.to("far", type, HttpUrl.get(url)).ssh(login.target());
    }

    private static SourceOpener opener() {
        return new SourceOpener(Clock.systemUTC(), Map.of(), ReplyLimits.STANDARD);
    }
}
