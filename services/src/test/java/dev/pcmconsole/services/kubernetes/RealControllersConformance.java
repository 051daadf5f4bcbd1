package dev.pcmconsole.services.kubernetes;

import static dev.pcmconsole.services.kubernetes.ClusterClient.assertRefused;
import static dev.pcmconsole.services.kubernetes.ClusterClient.target;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.DrainByEviction;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Progress;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.action.WorkloadActions;
import dev.pcmconsole.model.serving.RollBack;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.source.TerminalCommands;
import dev.pcmconsole.services.testing.PlayedNodes;
import dev.pcmconsole.services.testing.RealKubernetes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Writes that the real controller manager and scheduler carry out, sent by a user who has only the manual's roles. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(180)
class RealControllersConformance {
    private static final String PODS = "api/v1/namespaces/default/pods";
    private static final String JOBS = "apis/batch/v1/namespaces/default/jobs";
    private static final String APPS = "apis/apps/v1/namespaces/default/";

    private final List<SourceOpener.Opened> opened = new ArrayList<>();
    private RealKubernetes api;
    private PlayedNodes nodes;
    private ClusterClient client;

    @BeforeAll
    @Timeout(300)
    void start(@TempDir Path folder) throws IOException {
        api = new RealKubernetes(folder);
        api.startControllers();
        ArenaCluster.grantRights(api);
        nodes = new PlayedNodes(api);
        nodes.add("common-1", "common", 16);
        client = as("operator");
    }

    @AfterAll
    void stop() {
        opened.forEach(SourceOpener.Opened::close);
        if (nodes != null) {
            nodes.close();
        }
        api.close();
    }

    @Test
    void aJobThatFitsNowhereGivesTheSchedulersReason() {
        addJob("huge", "common", 64, "");

        Task task = until(
                () -> client.task("huge"), now -> String.valueOf(now.reason()).contains("Insufficient"));

        assertThat(task.state()).isEqualTo(TaskState.PENDING);
        assertThat(task.reason())
                .contains("nodes are available", "1 Insufficient nvidia.com/gpu")
                .doesNotContain("preemption");
    }

    @Test
    void aJobIsSuspendedResumedAndDeletedWithItsPods() throws SourceException {
        addJob("train", "common", 1, "'parallelism': 2,");
        Task task = awaitTask("train", TaskState.RUNNING);
        assertThat(((TerminalCommands) client.source())
                        .terminalCommands(task, task.origins().get(0)))
                .hasSize(2)
                .allSatisfy(shell -> assertThat(shell.words())
                        .startsWith("kubectl")
                        .contains("--context=test", "--namespace=default", "exec"));

        client.assertDone(new WorkloadActions.Suspend(), task);
        awaitTask("train", TaskState.SUSPENDED);
        until(() -> podsOf("train"), List::isEmpty);
        assertThat(api.get(JOBS + "/train").at("/status/failed").asInt()).isZero();

        client.assertDone(new WorkloadActions.Resume(), task);
        awaitTask("train", TaskState.RUNNING);
        until(() -> podsOf("train"), pods -> pods.size() == 2);

        client.assertDone(new TaskActions.Delete(), task);
        until(() -> podsOf("train"), List::isEmpty);
        until(
                client::read,
                report -> report.tasks().stream().noneMatch(left -> left.name().equals("train")));
    }

    @Test
    void aRollbackBringsBackTheWholeTemplateUnderANewNumber() throws SourceException {
        addService("deployments", "chat", "common");
        awaitService("chat");
        JsonNode first = api.get(APPS + "deployments/chat").at("/spec/template");
        api.patch(APPS + "deployments/chat", """
                {'spec': {'template': {'spec': {'nodeSelector': {'absent': 'yes'},
                  'containers': [{'name': 'main', 'image': 'work:2', 'env': [{'name': 'KEY', 'value': 'hidden-4711'}],
                                  'resources': {'limits': {'nvidia.com/gpu': 1}}}]}}}}""");
        until(() -> podsOf("chat"), pods -> pods.size() == 2);
        ServingJob job = client.job("default/chat");

        List<RollBack> choices = client.previews().rollBacks(target(job));

        assertThat(choices).extracting(RollBack::revision).containsExactly(1L);
        assertThat(choices.get(0).changes())
                .extracting(RollBack.Change::field, RollBack.Change::after)
                .containsExactly(
                        tuple("containers[main].image", "work:1"),
                        tuple("containers[main].env[KEY].value", null),
                        tuple("nodeSelector.absent", null));
        assertThat(choices.toString()).contains("work:2").doesNotContain("hidden-4711");

        api.patch(APPS + "deployments/chat", "{'spec': {'paused': true}}");
        assertRefused(() -> client.send(choices.get(0), job), "kubeaction.rollBack.paused");
        api.patch(APPS + "deployments/chat", "{'spec': {'paused': false}}");
        until(
                () -> api.get(APPS + "deployments/chat"),
                now -> now.at("/status/observedGeneration").equals(now.at("/metadata/generation")));
        client.assertDone(choices.get(0), job);

        assertThat(api.get(APPS + "deployments/chat").at("/spec/template")).isEqualTo(first);
        until(
                () -> podsOf("chat"),
                pods -> pods.size() == 1
                        && pods.get(0).at("/spec/containers/0/image").asText().equals("work:1"));
        assertThat(client.previews().rollBacks(target(job)))
                .extracting(RollBack::revision)
                .containsExactly(2L);
        assertThat(api.get(APPS + "deployments/chat")
                        .at("/metadata/annotations/deployment.kubernetes.io~1revision")
                        .asText())
                .isEqualTo("3");
    }

    @Test
    void onePodIsRestartedAndItsSuccessorIsSafeFromASecondClick() throws SourceException {
        addService("statefulsets", "rank", "common");
        ServingJob job = awaitService("rank");
        String before = api.get(PODS + "/rank-0").at("/metadata/uid").asText();
        WorkloadActions.RestartPod restart = client.previews().podRestart(target(job), "rank-0");

        client.assertDone(restart, job);

        until(() -> api.get(PODS + "/rank-0").at("/metadata/uid").asText(), uid -> !uid.equals(before));
        assertRefused(() -> client.send(restart, job), "kubernetes.replaced");
        client.assertDone(new ServingActions.Scale(2), job);
        until(() -> podsOf("rank"), pods -> pods.size() == 2);
    }

    @Test
    void aBudgetBlocksADrainUntilItsWorkloadHasAnotherReplica() throws SourceException {
        nodes.add("old-1", "moving", 4);
        addService("deployments", "embed", "moving");
        addService("statefulsets", "index", "moving");
        api.create(
                APPS + "daemonsets",
                json("{'metadata': {'name': 'agent'}, 'spec': {'selector': {'matchLabels': {'app': 'agent'}}, %s}}"
                        .formatted(template("agent", "moving", 0, ""))));
        addJob("fragile", "moving", 1, "'backoffLimit': 0,");
        addBudget("embed", "embed");
        ServingJob embed = awaitService("embed");
        awaitService("index");
        Task fragile = awaitTask("fragile", TaskState.RUNNING);
        until(
                () -> podsOf("agent"),
                pods -> pods.size() == 1 && pods.get(0).at("/spec").has("nodeName"));
        awaitBudget("embed");
        nodes.add("new-1", "moving", 4);
        Node node = client.node("old-1");
        assertRefused(
                () -> client.previews()
                        .podRestart(
                                target(fragile),
                                podsOf("fragile").get(0).at("/metadata/name").asText()),
                "kubeaction.pod.lastTry");

        DrainByEviction plan = client.previews().drain(target(node));

        assertThat(plan.workloads())
                .extracting(DrainByEviction.Hit::name, DrainByEviction.Hit::losses, DrainByEviction.Hit::cautions)
                .containsExactly(
                        tuple("Job default/fragile", List.of(Message.of("kubeaction.loss.jobFails")), List.of()),
                        tuple(
                                "Deployment default/embed",
                                List.of(),
                                List.of(Message.of("kubeaction.drain.budgetNever", "embed"))),
                        tuple("StatefulSet default/index", List.of(), List.of()));
        assertThat(plan.remarks()).containsExactly(Message.of("kubeaction.drain.staying", 1));
        assertThat(api.get("api/v1/nodes/old-1").at("/spec/unschedulable").asBoolean())
                .isFalse();

        AtomicBoolean onlyBlockedLeft = new AtomicBoolean();
        Result stopped = client.drain(
                plan,
                node,
                new Progress(
                        soFar -> onlyBlockedLeft.set(
                                soFar.parts().stream().filter(Result.Part::done).count() == 2),
                        onlyBlockedLeft::get));

        assertThat(stopped.outcome()).isEqualTo(Outcome.PARTLY);
        assertThat(stopped.message().key()).isEqualTo("kubeaction.drain.stopped");
        assertThat(stopped.parts().get(0).message().key()).isEqualTo("kubeaction.evict.blocked");
        assertThat(stopped.parts().get(0).message().arguments().toString()).contains("budget embed needs 1 healthy");
        assertThat(api.get("api/v1/nodes/old-1").at("/spec/unschedulable").asBoolean())
                .isTrue();
        assertThat(podsOf("embed"))
                .singleElement()
                .satisfies(pod -> assertThat(pod.path("metadata").has("deletionTimestamp"))
                        .isFalse());
        awaitTask("fragile", TaskState.FAILED);

        List<String> steps = new ArrayList<>();
        Result drained = client.drain(
                client.previews().drain(target(node)),
                node,
                new Progress(
                        soFar -> {
                            if (steps.isEmpty()) {
                                api.patch(APPS + "deployments/" + embed.name(), "{'spec': {'replicas': 2}}");
                            }
                            steps.add(soFar.parts().get(0).message().key());
                        },
                        () -> false));

        assertThat(drained.outcome()).isEqualTo(Outcome.DONE);
        assertThat(steps).startsWith("kubeaction.evict.blocked").endsWith("kubeaction.evict.ending");
        assertThat(api.get(PODS + "?fieldSelector=spec.nodeName=old-1").path("items"))
                .extracting(pod -> pod.at("/metadata/labels/app").asText())
                .containsExactly("agent");
    }

    @Test
    void aPodUnderTwoBudgetsIsNamedAndNeverDeletedInstead() throws SourceException {
        nodes.add("stuck-1", "stuck", 1);
        addService("deployments", "twice", "stuck");
        addBudget("first", "twice");
        addBudget("second", "twice");
        awaitService("twice");
        Node node = client.node("stuck-1");
        Message several = Message.of("kubeaction.drain.severalBudgets");

        DrainByEviction plan = client.previews().drain(target(node));
        Result result = client.send(plan, node);

        assertThat(plan.workloads().get(0).cautions()).containsExactly(several);
        assertThat(result.outcome()).isEqualTo(Outcome.PARTLY);
        assertThat(result.parts()).extracting(Result.Part::message).containsExactly(several);
        assertThat(podsOf("twice")).hasSize(1);
    }

    @Test
    void aButtonNamesTheRightThatItsUserLacks() throws Exception {
        addJob("guarded", "common", 1, "");
        Task task = awaitTask("guarded", TaskState.RUNNING);
        ClusterClient reader = as("reader");
        Action suspend = new WorkloadActions.Suspend();
        assertThat(client.capability(suspend).refusal(target(task))).isEmpty();

        Message refusal =
                until(() -> reader.capability(suspend).refusal(target(task)).orElseThrow(), any -> true);

        assertThat(refusal).isEqualTo(Message.of("kubeaction.right.lackedIn", "patch", "jobs.batch", "default"));
        assertThat(client.capability(suspend).refusal(target(task))).isEmpty();
        assertRefused(() -> reader.previews().drain(target(reader.node("common-1"))), "kubeaction.right.lackedIn");
    }

    private ClusterClient as(String user) throws IOException {
        opened.add(new SourceOpener(Clock.systemUTC(), Map.of(), ReplyLimits.STANDARD)
                .open(ClusterClient.connection(api.kubeconfig("{token: " + user + "-token}"))
                        .build()));
        return new ClusterClient(opened.get(opened.size() - 1).source());
    }

    private Task awaitTask(String name, TaskState state) {
        return until(() -> client.task(name), task -> task.state() == state);
    }

    private ServingJob awaitService(String name) {
        return until(() -> client.job("default/" + name), job -> job.health() == ServingHealth.READY);
    }

    private void awaitBudget(String name) {
        until(
                () -> api.get("apis/policy/v1/namespaces/default/poddisruptionbudgets/" + name),
                budget -> budget.at("/status/currentHealthy").asInt() == 1);
    }

    private static <T> T until(Callable<T> read, Predicate<T> reached) {
        return await().atMost(Duration.ofSeconds(Long.getLong("pcm.patience", 60)))
                .ignoreExceptions()
                .until(read, reached);
    }

    private List<JsonNode> podsOf(String app) {
        return api.get(PODS + "?labelSelector=app=" + app)
                .path("items")
                .valueStream()
                .toList();
    }

    private void addJob(String name, String pool, int gpus, String more) {
        api.create(
                JOBS,
                json("{'metadata': {'name': '%s'}, 'spec': {%s %s}}"
                        .formatted(name, more, template(name, pool, gpus, "'restartPolicy': 'Never',"))));
    }

    private void addService(String plural, String name, String pool) {
        api.create(
                APPS + plural,
                json("{'metadata': {'name': '%s'}, 'spec': {'selector': {'matchLabels': {'app': '%1$s'}}, %2$s}}"
                        .formatted(name, template(name, pool, 1, ""))));
    }

    private void addBudget(String name, String app) {
        api.create(
                "apis/policy/v1/namespaces/default/poddisruptionbudgets",
                json(
                        "{'metadata': {'name': '%s'}, 'spec': {'minAvailable': 1, 'selector': {'matchLabels': {'app': '%s'}}}}"
                                .formatted(name, app)));
    }

    private static String template(String app, String pool, int gpus, String more) {
        return """
                'template': {'metadata': {'labels': {'app': '%s'}}, 'spec': {%s 'nodeSelector': {'pool': '%s'},
                  'containers': [{'name': 'main', 'image': 'work:1', 'resources': {'limits': {'nvidia.com/gpu': %d}}}]}}
                """.formatted(app, more, pool, gpus);
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }
}
