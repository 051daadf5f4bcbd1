package dev.pcmconsole.services.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.advice.Wait;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.serving.NodeCards;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueKind;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.source.FullRecords;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.Pushes;
import dev.pcmconsole.services.testing.RealKubernetes;
import dev.pcmconsole.services.testing.TestSources;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Semaphore;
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

    private static ArenaCluster cluster;
    private static RealKubernetes api;
    private static WorkloadCaptures captures;
    private static JsonNode expected;

    @RegisterExtension
    final TestSources sources = new TestSources();

    @BeforeAll
    @Timeout(300)
    static void start() throws IOException {
        cluster = new ArenaCluster(folder, WorkloadCaptures.FOLDER);
        api = cluster.api;
        api.create("api/v1/namespaces", "{\"metadata\": {\"name\": \"staging\"}}");
        ArenaCluster.grantRights(api);
        captures = WorkloadCaptures.load(api);
        expected = Json.MAPPER.readTree(
                WorkloadCaptures.FOLDER.resolve("expected.json").toFile());
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @Test
    void everyWorkloadAndQueueGivesItsAnswerToAUserWithTheRoleOfTheManual() throws Exception {
        Report report = as("reader").read();

        assertAnswers(report);
        assertThat(report.notes()).extracting(Message::key).noneMatch(key -> key.contains("wouldShow"));
    }

    @Test
    void everyHeldCardHasOneOwnerAndNodesCountClaimsAndSlices() throws Exception {
        Report report = as("reader").read();

        assertThat(Stream.concat(
                                report.tasks().stream().map(Task::pods),
                                report.serving().stream().map(ServingJob::pods))
                        .flatMap(List::stream))
                .doesNotHaveDuplicates()
                .containsAll(holders(report));
        assertThat(report.nodes().stream()
                        .filter(node -> node.name().startsWith("h100"))
                        .map(Node::gpus)
                        .reduce(Pool::plus))
                .contains(Pool.of(32, 30, 2));
        assertThat(report.nodes())
                .extracting(Node::name, Node::gpus, Node::gpuModel)
                .contains(
                        tuple("dra-1", Pool.of(4, 3, 1), "NVIDIA L40S"),
                        tuple("mig-1", new Pool(2L, null, null), "NVIDIA-A100-SXM4-80GB"));
        assertThat(report.tasks())
                .filteredOn(Task::sharesGpu)
                .extracting(task -> task.podReport().slices())
                .containsExactly(List.of("2 × mig-1g.10gb"));
        assertThat(report.tasks())
                .filteredOn(Task::endedHoldingGpus)
                .extracting(Task::name)
                .containsExactly("score");
    }

    @Test
    void eachWaitingTaskIsToldWhetherItsTurnWillCome() throws Exception {
        Report report = as("reader").read();
        assertThat(report.tasks())
                .filteredOn(task -> task.blockedBy() != null && task.blockedBy().quota() != null)
                .extracting(task -> task.name() + ": "
                        + new Texts(Locale.ENGLISH, Clock.systemUTC())
                                .get(task.blockedBy().words()))
                .map(words -> words.replaceFirst("Its turn.*figures: ", ""))
                .containsExactlyInAnyOrder(
                        "sweep: queue team-a holds 6 of its 8 GPUs, and this job needs 4.",
                        "gated: queue team-a holds 6 of its 8 GPUs, and this job needs 3.",
                        "segment: queue vision holds 2 of its 4 GPUs, and this job needs 4.");
        assertThat(report.tasks())
                .filteredOn(task -> task.state() == TaskState.PENDING)
                .extracting(
                        Task::name,
                        task -> Wait.of(task, Fleet.empty(TestSources.START), List.of())
                                .stated()
                                .key())
                .containsExactlyInAnyOrder(
                        tuple("sweep", "kubernetes.wait.figures"),
                        tuple("gated", "kubernetes.wait.figures"),
                        tuple("segment", "kubernetes.wait.figures"),
                        tuple("later", "kubernetes.wait.closed"),
                        tuple("typo", "kubernetes.wait.noQueue"),
                        tuple("too-big", "advice.pods.noRoom"),
                        tuple("dra-waiting", "advice.pods.noRoom"));
    }

    @Test
    void everyRowHasARecordAndEveryRowWithAPlacedPodALog() throws Exception {
        ClusterClient client = as("reader");
        Report report = client.read();

        for (Row row : Stream.of(report.tasks(), report.serving(), report.queues())
                .<Row>flatMap(List::stream)
                .toList()) {
            Origin origin = row.origins().get(0);
            assertThat(((FullRecords) client.source())
                            .fullRecord(RowKind.TASKS, origin)
                            .toString())
                    .contains("metadata.name", row.name());
            if (row instanceof Task task
                    ? !task.hosts().isEmpty()
                    : row instanceof ServingJob job && !job.instances().isEmpty()) {
                assertThat(((Logs) client.source()).logChoices(row, origin))
                        .as(row.name())
                        .isNotEmpty();
            }
        }
    }

    @Test
    void theReleasedRoleStillShowsEveryHeldCardAndIsToldWhatItLacks() throws Exception {
        api.create(RBAC + "clusterroles", """
{"metadata": {"name": "released"}, "rules": [{"verbs": ["get", "list", "watch"],
  "apiGroups": ["", "apps", "serving.kserve.io", "leaderworkerset.x-k8s.io", "networking.istio.io", "kubeflow.org"],
  "resources": ["pods", "services", "nodes", "events", "resourcequotas", "deployments", "inferenceservices",
    "leaderworkersets", "virtualservices", "tfjobs", "pytorchjobs", "mpijobs"]}]}""");
        api.create(RBAC + "clusterrolebindings", """
{"metadata": {"name": "released"}, "roleRef": {"kind": "ClusterRole", "name": "released"}, "subjects": [{"kind": "User", "name": "stranger"}]}""");
        ClusterClient client = as("stranger");
        Report report = await().ignoreExceptions()
                .until(client::read, found -> found.problems().isEmpty());

        assertThat(report.notes())
                .extracting(Message::key)
                .contains(
                        "kubernetes.wouldShow.workloads", "kubernetes.wouldShow.queues", "kubernetes.wouldShow.claims");
        assertThat(report.serving().stream().map(job -> line(job)))
                .contains(
                        "serve chat Deployment running 2 2 null",
                        "serve embed StatefulSet running 1 1 null",
                        "serve big-llm LeaderWorkerSet running 4 4 null",
                        "serve asr InferenceService running 1 1 null",
                        "lab dra-pair Deployment running null null null");
        assertThat(report.tasks().stream().map(task -> line(task)))
                .contains(
                        "research pretrain JobSet running 2 2 null",
                        "research finetune Job running 2 2 null",
                        "lab alice Notebook running 1 1 null",
                        "lab dra-two Pod running null null null");
        assertThat(Stream.concat(
                                report.tasks().stream().map(Task::pods),
                                report.serving().stream().map(ServingJob::pods))
                        .flatMap(List::stream))
                .containsAll(holders(as("reader").read()));
        assertThat(client.node("dra-1").gpus()).isEqualTo(Pool.UNKNOWN);
    }

    /** ReplicaSets are watched as metadata alone, which the server could refuse. */
    @Test
    void aWatchFollowsAPodToANewOwner() throws Exception {
        ClusterClient client = as("reader");
        Semaphore pushes = new Semaphore(0);
        ((Pushes) client.source()).watch(pushes::release);
        client.read();
        String path = "apis/apps/v1/namespaces/serve/replicasets/chat-947fdc54d";
        String owners = api.get(path).at("/metadata/ownerReferences").toString();

        api.patch(
                path,
                "{'metadata': {'ownerReferences': [{'apiVersion': 'argoproj.io/v1alpha1', 'kind': 'Rollout', 'name': 'canary', 'uid': 'r', 'controller': true}]}}");
        try {
            pushes.acquire();
            assertThat(line(client.task("canary"))).isEqualTo("serve canary Rollout running 2 2 null");
            assertThat(pushes.availablePermits()).as("no watch has broken").isZero();
        } finally {
            api.patch(path, "{'metadata': {'ownerReferences': " + owners + "}}");
        }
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

    private static List<String> holders(Report report) {
        return report.nodes().stream()
                .flatMap(node -> node.cards().holders().stream())
                .map(NodeCards.Holder::pod)
                .toList();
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
