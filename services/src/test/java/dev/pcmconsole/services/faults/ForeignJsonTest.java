package dev.pcmconsole.services.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pcmconsole.services.alertmanager.AlertmanagerType;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.kubernetes.KubernetesType;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.pcmrest.PcmRestType;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.slurm.SlurmType;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.source.SourceType;
import dev.pcmconsole.services.source.UnknownOutcome;
import dev.pcmconsole.services.tensorfusion.TensorFusionType;
import dev.pcmconsole.services.testing.MockServers;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** A gateway that answers HTTP 200 with JSON of its own must never pass for a healthy server that has nothing. */
@ParameterizedClass
@ValueSource(
        strings = {
            "{\"error\":\"unauthorized\"}",
            "{}",
            "null",
            "{\"message\":\"Sign in\"}",
            "{\"data\":null,\"error\":\"no\"}"
        })
class ForeignJsonTest {
    @RegisterExtension
    final TestSources sources = new TestSources();

    @TempDir
    Path folder;

    private final MockWebServer server = MockServers.create();
    private final String body;

    ForeignJsonTest(String body) {
        this.body = body;
    }

    @BeforeEach
    void start() throws IOException {
        server.setDispatcher(new Dispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
                // Slurm's ping stays good, so that its lists are asked for.
                boolean ping = request.getUrl().encodedPath().endsWith("/ping");
                return new MockResponse.Builder()
                        .body(ping ? "{\"pings\":[],\"errors\":[]}" : body)
                        .build();
            }
        });
        server.start(InetAddress.getLoopbackAddress(), 0);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void everySourceFails() throws IOException {
        for (SourceType type : List.of(
                new PcmRestType(),
                new SlurmType(),
                new PrometheusType(),
                new TensorFusionType(),
                new AlertmanagerType())) {
            ConnectionBuilder connection = Connection.to("test", type, TestSources.loopback("http", server.getPort()));

            assertThatThrownBy(sources.open(connection)::read, type.name()).isInstanceOf(SourceException.class);
        }
        assertThatThrownBy(sources.open(cluster())::read).isInstanceOf(SourceException.class);
    }

    @Test
    void tensorFusionFindsNoHypervisorsOnlyInARealList() throws IOException {
        SourceOpener opener = new SourceOpener(sources.clock, Map.of(), ReplyLimits.STANDARD);
        opener.lend(List.of(cluster().build()));
        Connection shares = Connection.to("shares", new TensorFusionType(), null)
                .texts(Map.of("kubernetes", "cluster"))
                .build();
        try (SourceOpener.Opened opened = opener.open(shares)) {
            assertThatThrownBy(opened.source()::read).isInstanceOf(SourceException.class);
            assertThat(server.getRequestCount()).isPositive();
        } finally {
            opener.lend(List.of());
        }
    }

    @Test
    void aWriteToKubernetesHasAnUnknownOutcome() throws IOException {
        SourceOpener.Opened opened = sources.open(cluster(), ReplyLimits.STANDARD);
        try (ApiServer api =
                new ApiServer(opened.connection(), opened.context(), List.of(folder.resolve("kubeconfig")), null)) {
            assertThatThrownBy(() -> api.write(
                            "DELETE", "api/v1/namespaces/a/pods/b", "application/json", Json.MAPPER.createObjectNode()))
                    .isInstanceOf(UnknownOutcome.class);
        }
    }

    private ConnectionBuilder cluster() throws IOException {
        Path kubeconfig = Files.writeString(folder.resolve("kubeconfig"), """
                current-context: one
                contexts: [{name: one, context: {cluster: c, user: u}}]
                clusters: [{name: c, cluster: {server: 'http://127.0.0.1:%d'}}]
                users: [{name: u, user: {token: some-token}}]
                """.formatted(server.getPort()));
        return Connection.to("cluster", new KubernetesType(), null).texts(Map.of("kubeconfig", kubeconfig.toString()));
    }
}
