package dev.pcmconsole.services.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.ThreadScheduler;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.testing.RealKubernetes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real API server that holds arena's objects, and the ways to read it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ArenaFixture {
    private final List<AutoCloseable> opened = new ArrayList<>();
    ArenaCluster cluster;
    RealKubernetes api;
    Report empty;
    Path folder;

    @BeforeAll
    @Timeout(300)
    void start(@TempDir Path temporary) throws Exception {
        folder = temporary;
        cluster = new ArenaCluster(folder, Path.of(System.getProperty("pcm.shared"), "captures", "arena"));
        api = cluster.api;
        empty = as("admin").read();
        cluster.load();
        ArenaCluster.grantRights(api);
    }

    @AfterEach
    void closeClients() throws Exception {
        for (AutoCloseable client : opened) {
            client.close();
        }
        opened.clear();
    }

    @AfterAll
    void stop() {
        cluster.close();
    }

    static List<String> delete(ClusterClient client, String id) throws SourceException {
        ServingJob job = client.job(id);
        ServingActions.Delete plan = client.plan(job);
        assertThat(client.send(plan, job).outcome()).isEqualTo(Outcome.DONE);
        return plan.objects().stream().map(ServingActions.Delete.Doomed::label).toList();
    }

    Engine engine(Duration refresh) throws IOException {
        Path file = Files.writeString(
                folder.resolve("config.yaml"),
                "connections: [{name: cluster, type: kubernetes, kubeconfig: '%s', refresh: %dms}]"
                        .formatted(api.kubeconfig("{token: reader-token}"), refresh.toMillis()));
        ThreadScheduler scheduler = new ThreadScheduler();
        try {
            Config config = new ConfigParser(
                            List.of(new KubernetesType()), new UserFolders(folder, folder, folder, folder))
                    .read(file);
            Engine engine = new Engine(config, Appetite.LIVE, opener(), new PrometheusType(), scheduler);
            opened.addAll(List.of(engine, scheduler));
            engine.start();
            engine.firstRound().join();
            return engine;
        } catch (ConfigException e) {
            throw new AssertionError(e.reason().toString(), e);
        }
    }

    ClusterClient as(String user, String... namespaces) throws IOException {
        return open(ClusterClient.connection(api.kubeconfig("{token: " + user + "-token}"), namespaces));
    }

    ClusterClient open(ConnectionBuilder connection) {
        SourceOpener.Opened source = opener().open(connection.build());
        opened.add(source);
        return new ClusterClient(source.source());
    }

    private static SourceOpener opener() {
        return new SourceOpener(Clock.systemUTC(), Map.of(), ReplyLimits.STANDARD);
    }

    static List<ServingJob> in(Report report, String namespace) {
        return report.serving().stream()
                .filter(job -> job.namespace().equals(namespace))
                .toList();
    }

    static List<String> podsOf(JsonNode answer, String namespace) {
        return answer.path("instances")
                .valueStream()
                .map(pod -> pod.path("namespace").asText(namespace) + "/"
                        + pod.path("name").asText())
                .toList();
    }

    static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }
}
