package dev.pcmconsole.services.kubernetes;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.serving.Cordon;
import dev.pcmconsole.model.serving.NodeCards;
import dev.pcmconsole.model.serving.Quota;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.Share;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.source.FullRecords;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.testing.Surveyed;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;

/** One real API server serves all tests, since it takes seconds to start. Those that only read come first. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RealKubernetesConformance extends ArenaFixture {
    private static final String PROD = "/namespaces/prod/";
    private static final String DEPLOYMENTS = "apis/apps/v1" + PROD + "deployments/";
    private static final String ISTIO = "apis/networking.istio.io/v1alpha3" + PROD;
    private static final String CHURN = "apis/serving.kserve.io/v1beta1" + PROD + "inferenceservices/churn";
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    @Test
    @Order(1)
    void missingCrdsAreOnlyNoted() {
        assertThat(empty.problems()).isEmpty();
        assertThat(empty.notes())
                .singleElement()
                .asString()
                .contains("kubernetes.notInstalled", "inferenceservices.serving.kserve.io", "mpijobs.kubeflow.org");
        assertThat(empty.version()).startsWith("v1.");
    }

    @Test
    @Order(1)
    void theJobsDifferFromArenasOnlyWhereArenaIsWrong() throws Exception {
        Report report = as("reader").read();
        List<String> inProd = List.of("prod/chat v2 cpus=3", "prod/asr v1 cpus=0.25");
        List<String> inStaging = List.of("staging/chat v1 cpus=1.5");

        assertThat(report.problems()).isEmpty();
        assertThat(report.serving()).hasSize(21).extracting(ServingJob::key).doesNotHaveDuplicates();
        assertThat(ArenaAnswers.differences(in(report, "prod"), cluster.captured("expected/serve-list-prod")))
                .containsExactlyInAnyOrderElementsOf(inProd);
        assertThat(ArenaAnswers.differences(in(report, "staging"), cluster.captured("expected/serve-list-staging")))
                .containsExactlyInAnyOrderElementsOf(inStaging);
        // Across namespaces arena pools namesakes. The lines above show that ours are its answers for one namespace.
        Map<Boolean, List<String>> pooled =
                ArenaAnswers.differences(report.serving(), cluster.captured("expected/serve-list-all")).stream()
                        .collect(Collectors.partitioningBy(line -> line.matches("\\w+/(churn|llama|qwen) .*")));
        assertThat(pooled.get(false))
                .containsExactlyInAnyOrderElementsOf(Stream.of(
                                inProd,
                                inStaging,
                                List.of(
                                        "default/iris v1 cpus=2",
                                        "capped/ocr v1 desired=3",
                                        "default/resnet v1 desired=1",
                                        // One pod is starting and one is stopping, and each holds a card.
                                        "default/warmup v1 pods",
                                        "default/topo v1 address=topo.lb.example.com"))
                        .flatMap(List::stream)
                        .toList());
        assertThat(pooled.get(true))
                .extracting(line -> line.split(" ", 2)[0])
                .containsOnly("prod/churn", "staging/churn", "prod/llama", "staging/qwen");
    }

    @Test
    @Order(1)
    void aReportHasTheShapesOfTheListsAndNoName() throws Exception {
        Surveyed surveyed = Surveyed.of(
                folder,
                "{name: a, type: kubernetes, kubeconfig: '%s'}".formatted(api.kubeconfig("{token: reader-token}")));

        assertThat(surveyed.shape("kubernetes", "GET api/v1/pods ?limit"))
                .anyMatch(line -> line.matches(".*status.phase .*Running.*"));
        assertThat(surveyed.shape("kubernetes", "")).noneMatch(line -> line.contains("[missing]"));
        assertThat(surveyed.text())
                .doesNotContainPattern("\\bprod\\b|staging|capped|llama|qwen|churn|mnist|reader|127\\.0|example");
    }

    @Test
    @Order(1)
    void healthAndTrafficFollowFromTheObjects() throws Exception {
        ClusterClient client = as("reader");

        assertThat(client.job("default/fresh").health()).isEqualTo(ServingHealth.NOT_READY);
        assertThat(client.job("staging/idle").health()).isEqualTo(ServingHealth.STOPPED);
        assertThat(client.job("prod/chat v2").reason()).isEqualTo("CrashLoopBackOff");
        ServingJob capped = client.job("capped/ocr");
        assertThat(capped.health()).isEqualTo(ServingHealth.DEGRADED);
        assertThat(capped.reason()).contains("exceeded quota");
        assertThat(capped.id())
                .isEqualTo(api.get("apis/apps/v1/namespaces/capped/deployments/ocr-v1-custom-serving")
                        .at("/metadata/uid")
                        .asText());
        assertThat(client.job("prod/mnist v2").trafficPercent()).isEqualTo(20);
        assertThat(client.job("prod/churn").traffic()).containsExactly(new Share("00002", 10), new Share("00001", 90));
        assertThat(client.read().tenants())
                .extracting(Tenant::name, Tenant::quotas)
                .hasSize(4)
                .contains(tuple("capped", List.of(new Quota("cluster", "capped", "pods", "pods", 1, 1.0))));
    }

    @Test
    @Order(1)
    void onlyTheRoutedJobGetsTheGatewaysAddress() throws Exception {
        ClusterClient client = as("reader");
        List<ServingJob> before = client.read().serving();

        String gateway = cluster.add(
                ((ObjectNode) cluster.captured("overlay/istio-gateway-service").at("/items/0"))
                        .put("apiVersion", "v1")
                        .put("kind", "Service"));
        List<ServingJob> after = client.read().serving();
        api.delete(gateway);

        assertThat(after)
                .filteredOn(job -> !before.contains(job))
                .extracting(ServingJob::name, ServingJob::viaGateway)
                .containsExactly(tuple("mnist", true), tuple("mnist", true));
        assertThat(ArenaAnswers.differences(after, cluster.captured("expected/serve-list-all-with-gateway")))
                .noneMatch(line -> line.contains("mnist"));
    }

    @Test
    @Order(1)
    void nodesAndTrainingJobsAgreeWithArena() throws Exception {
        ClusterClient client = as("reader");
        List<JsonNode> nodes = cluster.captured("expected/top-node")
                .valueStream()
                .flatMap(JsonNode::valueStream)
                .toList();

        assertThat(client.read().nodes()).hasSameSizeAs(nodes);
        for (JsonNode theirs : nodes) {
            Node ours = client.node(theirs.path("name").asText());
            assertThat(ours.rawState()).isEqualTo(theirs.path("status").asText());
            // arena leaves out a pod that is being deleted, though it still holds its card.
            List<String> leaving = ours.name().equals("gpu-b")
                    ? List.of("default/warmup-v1-custom-serving-5f5c5459b5-n7gnj")
                    : List.of();
            if (theirs.has("totalGPUs")) {
                assertThat(tuple(
                                ours.gpus().total(),
                                ours.cards().allocated(),
                                ours.cards().unhealthy()))
                        .isEqualTo(tuple(
                                theirs.path("totalGPUs").asLong(),
                                theirs.path("allocatedGPUs").asDouble() + leaving.size(),
                                theirs.path("unhealthyGPUs").asLong()));
                assertThat(ours.cards().holders())
                        .extracting(NodeCards.Holder::pod)
                        .containsExactlyInAnyOrderElementsOf(
                                Stream.concat(podsOf(theirs, "").stream(), leaving.stream())
                                        .toList());
            }
        }
        assertThat(client.node("gpu-dead"))
                .extracting(node -> node.gpus().total(), node -> node.cards().unhealthy(), Node::state)
                .containsExactly(4L, 4L, NodeState.DOWN);
        assertThat(client.node("share-a").cards().holders())
                .extracting(NodeCards.Holder::cards)
                .containsExactly(List.of("0"), List.of("1"), List.of("0"));
        assertThat(client.read().tasks()).hasSize(3);
        for (JsonNode theirs : cluster.captured("expected/training-list-all")) {
            Task ours = client.task(theirs.path("name").asText());
            assertThat(ours.state().name()).isEqualTo(theirs.path("status").asText());
            assertThat(ours.pods()).isEqualTo(podsOf(theirs, "staging"));
            // arena counts no GPUs for a job that has no pods yet, though its spec asks for one.
            assertThat(ours.gpus())
                    .isEqualTo(
                            ours.pods().isEmpty()
                                    ? 1
                                    : theirs.path("requestGPUs").asLong());
        }
    }

    @Test
    @Order(1)
    void aUserSeesWhatTheirRightsAllowAndIsToldTheRest() throws Exception {
        Report own = as("team", "staging").read();
        Report wider = as("team", "staging", "prod").read();

        assertThat(own.serving()).hasSize(5).allMatch(job -> job.namespace().equals("staging"));
        assertThat(own.problems()).isEmpty();
        assertThat(own.notes()).extracting(Message::key).containsExactly("kubernetes.noNodes");
        assertThat(wider.serving()).hasSize(5);
        assertThat(wider.problems())
                .singleElement()
                .asString()
                .contains("kubernetes.forbidden", "deployments.apps (prod)")
                .doesNotContain("staging");
        assertFails(SourceState.UNAUTHORIZED, "kubernetes.nothingReadable", as("stranger")::read);
        assertFails(SourceState.UNAUTHORIZED, "kubernetes.unauthorized", as("nobody")::read);
        ClusterClient reader = as("reader");
        assertFails(
                SourceState.UNAUTHORIZED,
                "kubernetes.refused",
                () -> reader.send(new ServingActions.Scale(9), reader.job("prod/embed")));
    }

    @Test
    @Order(1)
    void certificatesAndPluginsSignIn() throws Exception {
        HeldCertificate rsa = new HeldCertificate.Builder()
                .signedBy(api.authority)
                .commonName("reader")
                .rsa2048()
                .build();
        HeldCertificate ec = new HeldCertificate.Builder()
                .signedBy(api.authority)
                .commonName("reader")
                .ecdsa256()
                .build();
        // Key generators for clusters write an EC key in OpenSSL's older form.
        Files.writeString(folder.resolve("ec8.key"), ec.privateKeyPkcs8Pem());
        assertThat(new ProcessBuilder("openssl", "ec", "-in", "ec8.key", "-out", "ec.key")
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        ObjectNode answer = Json.MAPPER.createObjectNode();
        answer.putObject("status")
                .put("clientCertificateData", ec.certificatePem())
                .put("clientKeyData", Files.readString(folder.resolve("ec.key")));
        Path printed = Files.writeString(folder.resolve("answer.json"), answer.toString());

        for (String user : List.of(
                "{client-certificate-data: %s, client-key-data: %s}"
                        .formatted(base64(rsa.certificatePem()), base64(rsa.privateKeyPkcs1Pem())),
                "{client-certificate-data: %s, client-key: ec.key}".formatted(base64(ec.certificatePem())),
                "{exec: {apiVersion: client.authentication.k8s.io/v1, command: cat, args: ['%s']}}".formatted(printed),
                "{token: admin-token, as: reader}")) {
            ClusterClient client = open(ClusterClient.connection(api.kubeconfig(user)));
            assertThat(client.read().serving()).hasSize(21);
            assertFails(
                    SourceState.UNAUTHORIZED,
                    "kubernetes.refused",
                    () -> client.send(new Cordon.On(), client.node("cpu-a")));
        }
    }

    @Test
    @Order(1)
    void logsAndEventsComeThroughTheServer() throws Exception {
        api.create("api/v1" + PROD + "events", """
{"metadata": {"name": "crash"}, "type": "Warning", "reason": "BackOff", "message": "It keeps failing", "count": 7,
 "involvedObject": {"kind": "Pod", "namespace": "prod", "name": "chat-v2-custom-serving-8559684b9b-t7b9v"}}""");
        ClusterClient client = as("reader");
        ServingJob job = client.job("prod/chat v2");
        Origin origin = job.origins().get(0);
        Logs logs = (Logs) client.source();
        List<Logs.Choice> choices = logs.logChoices(job, origin);
        StringWriter previous = new StringWriter();
        logs.copyLog(
                job,
                origin,
                choices.stream()
                        .filter(choice -> choice.label().key().endsWith("previous"))
                        .findFirst()
                        .orElseThrow(),
                previous);

        assertThat(previous.toString())
                .startsWith("earlier /containerLogs/prod/chat-v2-custom-serving-8559684b9b-t7b9v/");
        StringBuilder text = new StringBuilder();
        try (Logs.Feed feed = logs.openLog(job, origin, choices.get(0))) {
            await().atMost(PATIENCE).until(() -> text.append(feed.next().text()).indexOf("后来") >= 0);
        }
        assertThat(text.toString()).matches("/containerLogs/prod/chat-v2-\\S+\n后来\n");
        assertThat(job.warnings())
                .extracting(event -> event.reason() + event.count())
                .containsExactly("BackOff7");
        assertThat(((FullRecords) client.source())
                        .fullRecord(RowKind.SERVING, origin)
                        .toString())
                .contains("It keeps failing", "spec.replicas")
                .doesNotContain("managedFields");
    }

    @Test
    @Order(2)
    void aChangeTouchesOnlyItsOwnFields() throws Exception {
        ClusterClient client = as("operator");
        ServingJob chat = client.job("prod/chat v1");
        ObjectNode expected =
                (ObjectNode) api.get(DEPLOYMENTS + "chat-v1-custom-serving").path("spec");

        client.send(new ServingActions.ChangeImage(chat.containers().get(0).name(), "registry.example/chat:2"), chat);
        expected.withObject("/template/spec/containers/0").put("image", "registry.example/chat:2");
        assertThat(api.get(DEPLOYMENTS + "chat-v1-custom-serving").path("spec")).isEqualTo(expected);
        client.send(new ServingActions.Scale(5), chat);
        assertThat(api.get(DEPLOYMENTS + "chat-v1-custom-serving").path("spec")).isEqualTo(expected.put("replicas", 5));

        client.send(new ServingActions.Scale(4), client.job("prod/churn"));
        client.send(new ServingActions.Canary(35), client.job("prod/churn"));
        assertThat(api.get(CHURN).at("/spec/predictor").toString())
                .contains("\"minReplicas\":4", "\"maxReplicas\":4", "\"canaryTrafficPercent\":35");
        client.send(new ServingActions.Scale(0), client.job("prod/llama"));
        assertThat(api.get("apis/leaderworkerset.x-k8s.io/v1" + PROD + "leaderworkersets/llama-v1-distributed-serving")
                        .at("/spec/replicas")
                        .asInt(-1))
                .isZero();

        for (String id : List.of("prod/chat v1", "prod/detect", "prod/churn", "prod/llama")) {
            Instant sent = Instant.now();
            assertThat(client.check(new ServingActions.Restart(), client.job(id), sent)
                            .outcome())
                    .isEqualTo(Outcome.FAILED);
            client.send(new ServingActions.Restart(), client.job(id));
            assertThat(client.check(new ServingActions.Restart(), client.job(id), sent)
                            .outcome())
                    .isEqualTo(Outcome.DONE);
        }
        assertThat(api.get(DEPLOYMENTS + "chat-v1-custom-serving")
                        .at("/spec/template/metadata/annotations")
                        .fieldNames())
                .toIterable()
                .contains("kubectl.kubernetes.io/restartedAt", "arena.kubeflow.org/username");

        client.send(new Cordon.On(), client.node("gpu-a"));
        assertThat(api.get("api/v1/nodes/gpu-a").at("/spec/unschedulable").asBoolean())
                .isTrue();
        client.send(new Cordon.Off(), client.node("gpu-a"));
        assertThat(api.get("api/v1/nodes/gpu-a").at("/spec/unschedulable").asBoolean())
                .isFalse();
    }

    @Test
    @Order(2)
    void aSplitChangesOnlyTheWeights() throws Exception {
        ClusterClient client = as("operator");
        ServingJob mnist = client.job("prod/mnist v2");
        ObjectNode expected =
                (ObjectNode) api.get(ISTIO + "virtualservices/mnist").path("spec");
        ServingActions.Split split = new ServingActions.Split(List.of(new Share("v1", 30), new Share("v2", 70)));

        assertFails(
                SourceState.ERROR,
                "kubernetes.split.unknownVersion",
                () -> client.send(new ServingActions.Split(List.of(new Share("v9", 100))), mnist));
        assertFails(
                SourceState.ERROR, "kubernetes.split.noService", () -> client.send(split, client.job("prod/chat v1")));
        client.send(split, mnist);
        expected.withObject("/http/0/route/0").put("weight", 30);
        expected.withObject("/http/0/route/1").put("weight", 70);
        assertThat(api.get(ISTIO + "virtualservices/mnist").path("spec")).isEqualTo(expected);

        JsonNode rule = api.get(ISTIO + "destinationrules/mnist").path("spec");
        api.delete(ISTIO + "virtualservices/mnist");
        api.delete(ISTIO + "destinationrules/mnist");
        client.send(split, mnist);
        assertThat(api.get(ISTIO + "destinationrules/mnist").path("spec")).isEqualTo(rule);
        expected.withObject("/http/0").retain("route");
        assertThat(api.get(ISTIO + "virtualservices/mnist").path("spec")).isEqualTo(expected);
    }

    @Test
    @Order(3)
    void sharedObjectsGoOnlyWithTheLastVersion() throws Exception {
        ClusterClient client = as("operator");
        List<String> shared = List.of(
                "api/v1" + PROD + "services/mnist",
                ISTIO + "virtualservices/mnist",
                ISTIO + "destinationrules/mnist",
                ISTIO + "gateways/mnist-gateway");

        assertThat(delete(client, "prod/mnist v1"))
                .containsExactly("Deployment mnist-v1-tensorflow-serving", "ConfigMap mnist-v1-tf-serving");
        assertThat(List.of(
                        DEPLOYMENTS + "mnist-v1-tensorflow-serving",
                        "api/v1" + PROD + "configmaps/mnist-v1-tf-serving"))
                .noneMatch(api::exists);
        assertThat(shared).allMatch(api::exists);
        assertThat(delete(client, "prod/mnist v2")).hasSize(6);
        assertThat(shared).noneMatch(api::exists);
    }

    @Test
    @Order(3)
    void eachTypeIsDeletedByItsOwnRoot() throws Exception {
        ClusterClient client = as("operator");
        api.patch(
                "api/v1" + PROD + "configmaps/asr-v1-triton-serving",
                "{'data': {'app': 'secret/keys\\nservice/chat-v1\\nservice/a b'}}");

        assertThat(client.plan(client.job("prod/asr")).remarks())
                .extracting(Message::key)
                .containsExactly(
                        "kubernetes.delete.unknownLine", "kubernetes.delete.unknownLine", "kubernetes.delete.foreign");
        assertThat(delete(client, "prod/asr"))
                .containsExactly(
                        "Deployment asr-v1-tritoninferenceserver",
                        "Service asr-v1-tritoninferenceserver",
                        "ConfigMap asr-v1-triton-serving");
        assertThat(delete(client, "prod/detect"))
                .containsExactly("Deployment detect-v1-tensorrt-serving", "Service detect-v1-tensorrt-serving");
        assertThat(delete(client, "default/iris"))
                .containsExactly("SeldonDeployment iris", "ConfigMap iris-v1-seldon-serving");
        assertThat(delete(client, "staging/flowers"))
                .containsExactly("InferenceService flowers-v1", "ConfigMap flowers-v1-kf-serving");
        assertThat(delete(client, "staging/churn")).containsExactly("InferenceService churn", "ConfigMap churn-kserve");
        assertThat(delete(client, "staging/qwen"))
                .containsExactly(
                        "LeaderWorkerSet qwen-v1-distributed-serving",
                        "ConfigMap qwen-v1-cm",
                        "Service qwen-v1",
                        "ConfigMap qwen-v1-distributed-serving");
        client.send(new TaskActions.Delete(), client.task("tf-train"));

        assertThat(api.get("api/v1/namespaces/staging/configmaps").findValuesAsText("name"))
                .containsExactlyInAnyOrder(
                        "chat-v1-custom-serving",
                        "idle-v1-custom-serving",
                        "mpi-train-mpijob",
                        "torch-train-pytorchjob");
        assertThat(List.of(
                        "apis/kubeflow.org/v1/namespaces/staging/tfjobs/tf-train",
                        "apis/machinelearning.seldon.io/v1/namespaces/default/seldondeployments/iris",
                        "apis/serving.kubeflow.org/v1alpha2/namespaces/staging/inferenceservices/flowers-v1",
                        DEPLOYMENTS + "detect-v1-tensorrt-serving"))
                .noneMatch(api::exists);
        assertThat(List.of(CHURN, "api/v1" + PROD + "services/chat-v1")).allMatch(api::exists);
    }

    @Test
    @Order(3)
    void aNamesakeThatTookTheJobsPlaceIsLeftAlone() throws Exception {
        ClusterClient client = as("operator");
        String path = DEPLOYMENTS + "embed-v1-custom-serving";
        ServingJob listed = client.job("prod/embed");
        ServingActions.Delete plan = client.plan(listed);
        ObjectNode object = (ObjectNode) api.get(path);
        api.delete(path);
        cluster.add(object);

        assertFails(SourceState.ERROR, "kubernetes.replaced", () -> client.send(new ServingActions.Scale(0), listed));
        assertFails(SourceState.ERROR, "kubernetes.replaced", () -> client.send(plan, listed));
        assertThat(api.get(path).at("/spec/replicas").asInt()).isEqualTo(2);
    }

    @Test
    @Order(4)
    void aChangeOnTheServerArrivesWithoutAPoll() throws Exception {
        Engine engine = engine(Duration.ofHours(1));

        api.patch(DEPLOYMENTS + "chat-v2-custom-serving", "{'spec': {'replicas': 7}}");
        await().atMost(PATIENCE)
                .until(() -> ClusterClient.job(engine.fleet().serving(), "prod/chat v2")
                                .desired()
                        == 7);
        api.delete(DEPLOYMENTS + "chat-v2-custom-serving");
        await().atMost(PATIENCE)
                .until(() -> engine.fleet().serving().stream()
                        .noneMatch(job -> job.label().startsWith("prod/chat v2")));
    }

    @Test
    @Order(5)
    @Timeout(300)
    void theFleetRecoversAfterTheServerIsRestarted() throws Exception {
        Engine engine = engine(Duration.ofMillis(200));
        int jobs = engine.fleet().serving().size();

        api.kill();
        await().atMost(PATIENCE).until(() -> engine.fleet().sources().get(0).state() == SourceState.UNREACHABLE);
        assertThat(engine.fleet().serving()).hasSize(jobs).allMatch(Freshness.of(engine.fleet())::isStale);
        api.startAgain();
        await().atMost(PATIENCE).until(() -> engine.fleet().sources().get(0).state() == SourceState.OK);
        api.patch(DEPLOYMENTS + "chat-v1-custom-serving", "{'spec': {'replicas': 11}}");
        await().atMost(PATIENCE)
                .until(() -> ClusterClient.job(engine.fleet().serving(), "prod/chat v1")
                                .desired()
                        == 11);
        assertThat(engine.fleet().serving()).hasSize(jobs);
    }
}
