package dev.pcmconsole.services.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueKind;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.testing.RealKubernetes;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Every kind of GPU workload and both kinds of queue, as a real API server serves them. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class KubernetesWorkloadsConformance {
    private static final String RBAC = "apis/rbac.authorization.k8s.io/v1/";

    @TempDir
    static Path folder;

    private static RealKubernetes api;
    private static WorkloadCaptures captures;
    private static JsonNode expected;

    @RegisterExtension
    final TestSources sources = new TestSources();

    @BeforeAll
    @Timeout(300)
    static void start() throws IOException {
        api = new RealKubernetes(folder);
        captures = WorkloadCaptures.load(api);
        expected = Json.MAPPER.readTree(
                WorkloadCaptures.FOLDER.resolve("expected.json").toFile());
    }

    @AfterAll
    static void stop() {
        api.close();
    }

    @Test
    void everyWorkloadAndQueueGivesItsAnswer() throws Exception {
        assertAnswers(as("admin").read());
    }

    @Test
    @Order(Integer.MAX_VALUE)
    @Timeout(120)
    void theAnswersAreTheSameUnderTheOlderKueue() throws Exception {
        ClusterClient client = as("admin");
        client.read();

        captures.useOlderKueue();

        await().until(() -> api.get("apis/kueue.x-k8s.io").path("versions").size() == 1);
        assertThat(api.get("apis/kueue.x-k8s.io")
                        .at("/preferredVersion/version")
                        .asText())
                .isEqualTo("v1beta1");
        assertAnswers(client.read());
    }

    private static void assertAnswers(Report report) {
        assertThat(report.problems()).isEmpty();
        Map<String, String> reasons = new HashMap<>();
        report.tasks().forEach(task -> reasons.put(task.name(), task.reason()));
        report.serving().forEach(job -> reasons.put(job.name(), job.reason()));
        assertThat(Stream.concat(
                        report.tasks().stream().map(task -> line(task)),
                        report.serving().stream().map(job -> line(job))))
                .hasSize(34)
                .containsExactlyInAnyOrderElementsOf(
                        lines("workloads", "namespace name kind state gpusWanted gpusHeld queue"));
        for (JsonNode workload : expected.path("workloads")) {
            String name = workload.path("name").asText();
            if (workload.hasNonNull("reasonContains")) {
                assertThat(reasons.get(name))
                        .as(name)
                        .contains(workload.path("reasonContains").asText());
            } else {
                assertThat(reasons.get(name)).as(name).isNull();
            }
        }
        assertThat(report.queues().stream().map(queue -> line(queue)))
                .hasSize(5)
                .containsExactlyInAnyOrderElementsOf(
                        lines("queues", "name kind state gpuQuota gpuCeiling gpusUsed gpusBorrowed pending running"));
    }

    private static String line(Task task) {
        return words(
                task.tenant(),
                task.name(),
                task.spec().workloadKind() + (task.spec().workload().contains("volcano") ? ".batch.volcano.sh" : ""),
                "Degraded".equals(task.rawState()) ? "degraded" : Names.of(task.state()),
                task.gpus(),
                task.gpusHeld(),
                task.queue());
    }

    private static String line(ServingJob job) {
        return words(
                job.namespace(),
                job.name(),
                job.workload(),
                Map.of(ServingHealth.READY, "running", ServingHealth.STOPPED, "idle")
                        .get(job.health()),
                job.demand().gpus(),
                job.gpusHeld(),
                null);
    }

    private static String line(Queue queue) {
        return words(
                queue.name(),
                queue.kind() == QueueKind.KUEUE ? "ClusterQueue" : "Queue",
                queue.closed() ? "closed" : "open",
                queue.quotaGpus(),
                queue.gpus().total(),
                queue.gpus().used(),
                queue.borrowedGpus(),
                queue.pending(),
                queue.running());
    }

    private static List<String> lines(String table, String fields) {
        return expected.path(table)
                .valueStream()
                .map(row -> words(Stream.of(fields.split(" "))
                        .map(field -> row.required(field).asText())
                        .toArray()))
                .toList();
    }

    private static String words(Object... values) {
        return Stream.of(values)
                .map(value -> String.valueOf(value).replaceFirst("\\.0$", ""))
                .collect(Collectors.joining(" "));
    }

    private ClusterClient as(String user, String... namespaces) throws IOException {
        return new ClusterClient(
                sources.open(ClusterClient.connection(api.kubeconfig("{token: " + user + "-token}"), namespaces)));
    }
}
