package dev.pcmconsole.services.kubernetes;

import static dev.pcmconsole.services.kubernetes.ClusterClient.assertRefused;
import static dev.pcmconsole.services.kubernetes.ClusterClient.target;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.QueueActions;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.action.WorkloadActions;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.RealKubernetes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The writes that only an operator would carry out, checked against its real CRDs by a user with the manual's roles. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OperatorWritesConformance {
    private static final Action SUSPEND = new WorkloadActions.Suspend();
    private static final Action RESUME = new WorkloadActions.Resume();

    private RealKubernetes api;
    private SourceOpener.Opened opened;
    private ClusterClient client;

    @BeforeAll
    @Timeout(300)
    void start(@TempDir Path folder) throws IOException {
        api = new RealKubernetes(folder);
        WorkloadCaptures.load(api);
        ArenaCluster.grantRights(api);
        opened = new SourceOpener(Clock.systemUTC(), Map.of(), ReplyLimits.STANDARD)
                .open(ClusterClient.connection(api.kubeconfig("{token: operator-token}"))
                        .build());
        client = new ClusterClient(opened.source());
    }

    @AfterAll
    void stop() {
        api.close();
        opened.close();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            nightly-eval, batch/v1/namespaces/lab/cronjobs/nightly-eval, /spec/suspend, true, false
            shared, ray.io/v1/namespaces/lab/rayclusters/shared, /spec/suspend, true, false
            tune, ray.io/v1/namespaces/lab/rayjobs/tune, /spec/suspend, true, false
            serve/rank, ray.io/v1/namespaces/serve/rayservices/rank, /spec/suspend, true, false
            alice, kubeflow.org/v1/namespaces/lab/notebooks/alice, /metadata/annotations/kubeflow-resource-stopped, 2.*Z, ''
            serve/asr, serving.kserve.io/v1beta1/namespaces/serve/inferenceservices/asr, /metadata/annotations/serving.kserve.io~1stop, true, ''
            finetune, kueue.x-k8s.io/v1beta2/namespaces/research/workloads/job-finetune-5005a, /spec/active, false, true
            pretrain, kueue.x-k8s.io/v1beta2/namespaces/research/workloads/jobset-pretrain-5eae8, /spec/active, false, true
            llama-sft, kueue.x-k8s.io/v1beta2/namespaces/research/workloads/trainjob-llama-sft-e299c, /spec/active, false, true
            """)
    void eachKindIsSuspendedInItsOwnWay(String name, String path, String field, String suspended, String resumed)
            throws SourceException {
        Row row = name.contains("/") ? client.job(name) : client.task(name);
        assertThat(client.check(SUSPEND, row, Instant.now()).outcome()).isEqualTo(Outcome.FAILED);

        client.assertDone(SUSPEND, row);
        assertThat(api.get("apis/" + path).at(field).asText()).matches(suspended);
        assertThat(client.check(SUSPEND, row, Instant.now()).outcome()).isEqualTo(Outcome.DONE);

        client.assertDone(RESUME, row);
        assertThat(api.get("apis/" + path).at(field).asText()).isEqualTo(resumed);
    }

    @Test
    void resumingNeverTakesAJobPastItsQueue() throws SourceException {
        client.assertDone(RESUME, client.task("ablation"));

        assertThat(api.get("apis/kueue.x-k8s.io/v1beta2/namespaces/research/workloads/job-ablation-d6b4d")
                        .at("/spec/active")
                        .asBoolean())
                .isTrue();
        assertThat(api.get("apis/batch/v1/namespaces/research/jobs/ablation")
                        .at("/spec/suspend")
                        .asBoolean())
                .isTrue();

        api.delete("apis/kueue.x-k8s.io/v1beta2/namespaces/research/workloads/job-sweep-aa4a1");
        assertRefused(() -> client.send(RESUME, client.task("sweep")), "kubeaction.suspend.noWorkload");
    }

    @Test
    void aRayJobThatWouldFailIsNotSuspendedAndOneThatHasEndedIsDeleted() throws SourceException {
        Task score = client.task("score");
        assertThat(client.capability(SUSPEND).refusal(target(score))).isPresent();
        assertRefused(() -> client.send(SUSPEND, score), "kubeaction.suspend.rayJob");

        client.assertDone(new TaskActions.Delete(), score);

        assertThat(api.exists("apis/ray.io/v1/namespaces/lab/rayjobs/score")).isFalse();
    }

    @Test
    void aFieldThatTheInstalledCrdLacksIsNoSuccess() throws SourceException {
        String definition = "apis/apiextensions.k8s.io/v1/customresourcedefinitions/rayservices.ray.io";
        JsonNode whole = api.get(definition).at("/spec/versions");
        JsonNode older = whole.deepCopy();
        older.forEach(version -> version.withObject("/schema/openAPIV3Schema/properties/spec/properties")
                .remove("suspend"));
        ServingJob rank = client.job("serve/rank");

        api.patch(definition, versions(older));
        try {
            await().untilAsserted(() -> assertRefused(
                    () -> {
                        client.send(RESUME, rank);
                        client.send(SUSPEND, rank);
                    },
                    "kubeaction.unknownField"));
        } finally {
            api.patch(definition, versions(whole));
            await().ignoreExceptions().until(() -> client.send(SUSPEND, rank), any -> true);
            client.assertDone(RESUME, rank);
        }
    }

    @Test
    void volcanoGetsCommandsButNoneThatWouldUseUpTheLastRetry() throws SourceException {
        client.assertDone(SUSPEND, client.task("detect"));
        client.assertDone(RESUME, client.task("retired"));
        client.assertDone(new QueueActions.Close(), client.queue("vision"));
        client.assertDone(new QueueActions.Open(), client.queue("legacy"));
        api.patch(
                "apis/batch.volcano.sh/v1alpha1/namespaces/vision/jobs/retired/status",
                "{'status': {'retryCount': 2}}");
        assertRefused(() -> client.send(RESUME, client.task("retired")), "kubeaction.resume.lastRetry");

        assertThat(api.get("apis/bus.volcano.sh/v1alpha1/commands").path("items"))
                .allSatisfy(command ->
                        assertThat(command.at("/metadata/ownerReferences/0")).isEqualTo(command.path("target")))
                .extracting(command -> command.at("/metadata/namespace").asText() + " "
                        + command.path("action").asText() + " "
                        + command.at("/target/name").asText())
                .containsExactlyInAnyOrder(
                        "vision AbortJob detect",
                        "vision ResumeJob retired",
                        "default CloseQueue vision",
                        "default OpenQueue legacy");
    }

    @Test
    void aKueueQueueIsHeldWithoutEvictingAndOpenedAgain() throws SourceException {
        String path = "apis/kueue.x-k8s.io/v1beta2/clusterqueues/team-a";

        client.assertDone(new QueueActions.Close(), client.queue("team-a"));
        assertThat(api.get(path).at("/spec/stopPolicy").asText()).isEqualTo("Hold");

        client.assertDone(new QueueActions.Open(), client.queue("team-a"));
        assertThat(api.get(path).at("/spec/stopPolicy").asText()).isEqualTo("None");
    }

    @Test
    void aServiceWithoutArenasLabelsIsScaledRestartedAndDeletedAlone() throws SourceException {
        String path = "apis/leaderworkerset.x-k8s.io/v1/namespaces/serve/leaderworkersets/big-llm";
        ServingJob job = client.job("serve/big-llm");

        client.assertDone(new ServingActions.Scale(3), job);
        client.assertDone(new ServingActions.Restart(), job);

        assertThat(api.get(path).at("/spec/replicas").asInt()).isEqualTo(3);
        assertThat(api.get(path).at("/spec/leaderWorkerTemplate/workerTemplate").toString())
                .contains("restartedAt");
        assertThat(ArenaFixture.delete(client, "serve/big-llm")).containsExactly("LeaderWorkerSet big-llm");
        assertThat(api.exists(path)).isFalse();
    }

    @Test
    void aCoordinatorsTaskForADeploymentHasItsPodsAndLogs() throws SourceException {
        ServingJob chat = client.job("serve/chat");
        Task task = Task.of("hub/1", "1", "chat", TaskKind.CLOUD)
                .origins(chat.origins())
                .build();
        Logs logs = (Logs) client.source();

        assertThat(logs.logChoices(task, chat.origins().get(0)))
                .isNotEmpty()
                .isEqualTo(logs.logChoices(chat, chat.origins().get(0)));
        assertThat(client.previews().pods(target(task)))
                .isEqualTo(client.previews().pods(target(chat)));
    }

    private static JsonNode versions(JsonNode all) {
        return Json.MAPPER.valueToTree(Map.of("spec", Map.of("versions", all)));
    }
}
