package dev.pcmconsole.services.kubernetes;

import static dev.pcmconsole.services.kubernetes.FakeApi.json;
import static dev.pcmconsole.services.kubernetes.FakeApi.list;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.serving.NodeCards;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** How pods find their top owners, what those are said to want and to hold, and how their queues stand. */
class WorkloadsTest {
    private static final String PODS = "/api/v1/pods";
    private static final String JOBS = "/apis/batch/v1/jobs";
    private static final String KUEUE = "/apis/kueue.x-k8s.io/v1beta2/";
    private static final String VOLCANO = "/apis/scheduling.volcano.sh/v1beta1/";
    private static final String DRA = "/apis/resource.k8s.io/v1/";

    @RegisterExtension
    final TestSources sources = new TestSources();

    private FakeApi api;
    private ClusterClient client;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        api = new FakeApi();
        client = new ClusterClient(sources.open(ClusterClient.connection(api.kubeconfig(folder, "{}"))));
    }

    @AfterEach
    void stop() {
        api.close();
    }

    @Test
    void anUnknownOwnerGivesItsNameAndWhatIsBelowItGivesTheState() throws Exception {
        serve(
                FakeApi.DEPLOYMENTS,
                object(
                        "nim-1",
                        owner("nvidia.com/v1", "NIMService", "nim"),
                        "'spec': {'replicas': 2, " + template(4) + "}"));
        serve(
                JOBS,
                object(
                        "step-1",
                        owner("flow.io/v1", "Flow", "flow"),
                        job(8, "") + ", " + condition("Complete", "True", "")),
                object("step-2", owner("flow.io/v1", "Flow", "flow"), job(1, "")));
        serve(
                PODS,
                pod("step", owner("batch/v1", "Job", "step-2"), 1, "Running"),
                pod("driver", "", 0, "Running"),
                pod("executor", owner("v1", "Pod", "driver"), 2, "Running"),
                pod("web", "", 0, "Running"));

        Report report = client.read();

        assertThat(report.serving())
                .extracting(
                        ServingJob::name,
                        ServingJob::workload,
                        ServingJob::type,
                        ServingJob::health,
                        job -> job.demand().gpus())
                .containsExactly(tuple("nim", "NIMService", ServingType.DEPLOYMENT, ServingHealth.NOT_READY, 8.0));
        assertThat(report.tasks())
                .extracting(Task::name, task -> task.spec().workloadKind(), Task::state, Task::gpus, Task::gpusHeld)
                .containsExactlyInAnyOrder(
                        tuple("flow", "Flow", TaskState.RUNNING, 1L, 1L),
                        tuple("driver", "Pod", TaskState.RUNNING, 2L, 2L));
    }

    @Test
    void eachKubeflowJobOfAnUnknownOwnerKeepsItsRow() throws Exception {
        String experiment = owner("flow.io/v1", "Flow", "flow");
        serve(
                "/apis/kubeflow.org/v1/pytorchjobs",
                object("trial-1", experiment, "'spec': {}"),
                object("trial-2", experiment, "'spec': {}"));

        assertThat(client.read().tasks()).extracting(Task::name).containsExactlyInAnyOrder("trial-1", "trial-2");
    }

    @Test
    void aCircleOfOwnersIsOneRowAndAnEarlierOwnerOfTheSameNameIsAnother() throws Exception {
        serve(
                JOBS,
                object("hen", owner("batch/v1", "Job", "egg"), job(1, "")),
                object("egg", owner("batch/v1", "Job", "hen"), job(1, "")),
                object("train", "", job(1, "")));
        serve(
                PODS,
                pod("chick", owner("batch/v1", "Job", "hen"), 1, "Running"),
                pod("left", owner("batch/v1", "Job", "train").replace("u-train", "earlier"), 2, "Running"));

        assertThat(client.read().tasks())
                .extracting(Task::id, Task::gpusHeld)
                .containsExactlyInAnyOrder(tuple("u-hen", 1L), tuple("u-train", 0L), tuple("earlier", 2L));
    }

    @Test
    void aJobWithNoPodsSaysWhichQuotaRefusesThemAndOneTooLargeForAnyNodeSaysSo() throws Exception {
        serve(JOBS, object("refused", "", job(1, "")));
        serve(
                "/api/v1/events",
                object(
                        "e",
                        "",
                        "'involvedObject': {'kind': 'Job', 'name': 'refused'}, 'reason': 'FailedCreate',"
                                + " 'message': 'Error creating: pods is forbidden: exceeded quota: team, requested: 1'"));
        serve("/api/v1/nodes", object("n", "", "'status': {'capacity': {'nvidia.com/gpu': 8}}"));
        serve(
                PODS,
                object(
                        "huge",
                        "",
                        "'spec': " + podSpec(9) + ", "
                                + condition(
                                        "PodScheduled",
                                        "False",
                                        "0/1 nodes are available: 1 Insufficient nvidia.com/gpu. preemption: no")));

        assertThat(client.read().tasks())
                .extracting(Task::state, Task::blockedBy, Task::reason)
                .containsExactly(
                        tuple(
                                TaskState.PENDING,
                                new Blocker(Message.of("kubernetes.wait.namespaceQuota", "team"), null, false),
                                "Error creating: pods is forbidden: exceeded quota: team, requested: 1"),
                        tuple(
                                TaskState.PENDING,
                                new Blocker(Message.of("kubernetes.wait.noNodeFits", 9L, 8L), null, true),
                                "0/1 nodes are available: 1 Insufficient nvidia.com/gpu."));
    }

    @Test
    void aPodLargerThanItsNamespacesWholeQuotaNeverStarts() throws Exception {
        String event =
                "'involvedObject': {'kind': 'Job', 'name': '%s'}, 'reason': 'FailedCreate', 'message': 'exceeded quota: team,"
                        + " requested: cpu=500m,requests.nvidia.com/gpu=%d, used: cpu=0,requests.nvidia.com/gpu=2, limited: cpu=9,requests.nvidia.com/gpu=4'";
        serve(JOBS, object("fits", "", job(4, "")), object("exceeds", "", job(5, "")));
        serve(
                "/api/v1/events",
                object("e", "", event.formatted("fits", 4)),
                object("f", "", event.formatted("exceeds", 5)));

        assertThat(client.read().tasks())
                .extracting(task -> task.blockedBy().permanent())
                .containsExactly(false, true);
    }

    @Test
    void aPipelineWhoseJobHasEndedRunsOnWithItsOwnPods() throws Exception {
        String flow = owner("flow.io/v1", "Flow", "flow");
        serve(JOBS, object("step", flow, job(8, "") + ", " + condition("Complete", "True", "")));
        serve(PODS, pod("next", flow, 1, "Running"));

        assertThat(client.task("flow"))
                .extracting(Task::state, Task::gpus, Task::endedHoldingGpus)
                .containsExactly(TaskState.RUNNING, 1L, false);
    }

    @Test
    void deadPodsHoldNothingFailNobodyAndAreNotAllKept() throws Exception {
        String owner = owner("flow.io/v1", "Flow", "flow");
        serve(
                PODS,
                Stream.concat(
                                IntStream.range(0, 80)
                                        .mapToObj(i -> pod(
                                                "dead-" + i, owner, 1, "Failed', 'reason': 'UnexpectedAdmissionError")),
                                Stream.of(pod("live", owner, 1, "Running")))
                        .toArray(String[]::new));

        Task task = client.task("flow");

        assertThat(tuple(task.state(), task.gpus(), task.gpusHeld(), task.reason()))
                .isEqualTo(tuple(TaskState.RUNNING, 1L, 1L, null));
        assertThat(task.pods()).hasSize(51).startsWith("a/live");
    }

    @Test
    void aSuspendedJobHoldsOnlyWhatItsPodsStillHaveAndACronJobBetweenRunsIsNotOverdue() throws Exception {
        serve(
                JOBS,
                object("parked", "", job(2, "'suspend': true,")),
                object("parking", "", job(2, "'suspend': true,")));
        serve(PODS, pod("p", owner("batch/v1", "Job", "parking"), 2, "Running"));
        serve(
                "/apis/batch/v1/cronjobs",
                object(
                        "nightly",
                        ", 'creationTimestamp': '2020-01-01T00:00:00Z'",
                        "'spec': {'schedule': '0 2 * * *', 'jobTemplate': {" + job(1, "") + "}}"));

        assertThat(client.read().tasks())
                .extracting(Task::state, Task::holdsResources, Task::betweenRuns, Task::submitted)
                .containsExactly(
                        tuple(TaskState.SUSPENDED, false, false, null),
                        tuple(TaskState.SUSPENDED, true, false, null),
                        tuple(TaskState.PENDING, false, true, null));
    }

    @Test
    void aTrainJobThatLeavesItsSizeToItsRuntimeWantsAnUnknownNumber() throws Exception {
        String trainer = "'spec': {'trainer': {%s 'resourcesPerNode': {'limits': {'nvidia.com/gpu': 8}}}}";
        serve(
                "/apis/trainer.kubeflow.org/v1alpha1/trainjobs",
                object("open", "", trainer.formatted("")),
                object("sized", "", trainer.formatted("'numNodes': 2,")));

        assertThat(client.read().tasks()).extracting(Task::gpus).containsExactly(null, 16L);
    }

    @Test
    void aKindThatFailsOrHasABadObjectCostsOnlyItsOwnRows() throws Exception {
        serve(JOBS, object("good", "", job(1, "")), object("bad", "", job(1, "").replace(": 1}", ": 'lots'}")));
        api.routes.put("GET " + KUEUE + "workloads", request -> json(500, "{'message': 'conversion webhook failed'}"));
        api.routes.put("GET /apis/ray.io/v1/rayjobs", request -> json(403, "{}"));

        Report report = client.read();

        assertThat(report.tasks()).extracting(Task::name).containsExactly("good");
        assertThat(report.problems())
                .hasSize(2)
                .asString()
                .contains("a/bad", "lots", "conversion webhook failed")
                .doesNotContain("ray");
        assertThat(report.notes()).contains(Message.of("kubernetes.wouldShow.workloads", "rayjobs.ray.io"));
    }

    @Test
    void claimsCountOnlyCurrentGpusAndEachOfThemOnce() throws Exception {
        String slice =
                "'spec': {'driver': '%s', 'nodeName': 'n', 'pool': {'name': 'n', 'generation': %d}, 'devices': [%s]}";
        String card =
                "{'name': '%s', 'basic': {'attributes': {'type': {'string': 'gpu'}, 'uuid': {'string': 'GPU-%1$s'}}}}";
        String mig =
                "{'name': 'm', 'attributes': {'type': {'string': 'mig'}, 'profile': {'string': '3g.40gb'}, 'parentUUID': {'string': 'GPU-z'}}}";
        String given =
                "'status': {'allocation': {'devices': {'results': [{'driver': '%s', 'pool': 'n', 'device': '%s', 'adminAccess': %s}]}}}";
        serve("/api/v1/nodes", object("n", "", condition("Ready", "True", "")));
        serve(
                DRA + "resourceslices",
                object("old", "", slice.formatted("gpu.nvidia.com", 1, card.formatted("gone"))),
                object(
                        "new",
                        "",
                        slice.formatted(
                                "gpu.nvidia.com", 2, card.formatted("x") + "," + card.formatted("y") + "," + mig)),
                object("links", "", slice.formatted("compute-domain.nvidia.com", 1, card.formatted("channel"))));
        serve(
                DRA + "resourceclaims",
                object("card", "", given.formatted("gpu.nvidia.com", "y", false)),
                object("part", "", given.formatted("gpu.nvidia.com", "m", false)),
                object("admin", "", given.formatted("gpu.nvidia.com", "x", true)),
                object("link", "", given.formatted("compute-domain.nvidia.com", "channel", false)),
                object(
                        "all",
                        "",
                        "'spec': {'devices': {'requests': [{'deviceClassName': 'gpu.nvidia.com', 'allocationMode': 'All'}]}}"));
        serve(
                PODS,
                Stream.of("card", "part", "admin", "link", "all")
                        .map(claim -> pod(claim, "", 0, "Running")
                                .replace(
                                        "'nodeName'",
                                        "'resourceClaims': [{'resourceClaimName': '" + claim + "'}], 'nodeName'"))
                        .toArray(String[]::new));

        Report report = client.read();

        assertThat(report.tasks())
                .extracting(
                        Task::name,
                        Task::gpus,
                        Task::gpusHeld,
                        task -> task.podReport().cards(),
                        task -> task.podReport().slices())
                .containsExactly(
                        tuple("card", 1L, 1L, 1.0, List.of()),
                        tuple("part", 0L, 0L, 0.43, List.of("1 × mig-3g.40gb")),
                        tuple("all", null, 0L, 0.0, List.of()));
        Node node = report.nodes().get(0);
        assertThat(node.gpus()).isEqualTo(Pool.of(3, 2, 1));
        assertThat(node.cards().holders())
                .extracting(NodeCards.Holder::uuids)
                .containsExactly(List.of("GPU-y"), List.of("GPU-z"));
    }

    @Test
    void aQueueCanBorrowWhatItsCohortsLendAndNoMore() throws Exception {
        serve(
                KUEUE + "cohorts",
                kueue("lab", "'parentName': 'campus'", "2, 'borrowingLimit': 3", 0),
                kueue("campus", "'x': 0", "10", 0));
        serve(
                KUEUE + "clusterqueues",
                kueue("eager", "'cohortName': 'lab'", "4", 6),
                kueue("thrifty", "'cohort': 'lab'", "8, 'lendingLimit': 1, 'borrowingLimit': 0", 5),
                kueue("alone", "'stopPolicy': 'Hold'", "2", 0));

        assertThat(client.read().queues())
                .extracting(Queue::name, Queue::quotaGpus, Queue::gpus, Queue::open)
                .containsExactly(
                        tuple("eager", 4L, Pool.of(10, 6, 4), true),
                        tuple("thrifty", 8L, Pool.of(8, 5, 3), true),
                        tuple("alone", 2L, Pool.of(2, 0, 2), false));
    }

    @Test
    void workNeverStartsOnlyIfNoFlavorCouldEverTakeIt() throws Exception {
        String tooLarge = "insufficient quota for nvidia.com/gpu in flavor h100, request > maximum capacity (9 > 8)";
        Map<String, String> messages = Map.of(
                "never", tooLarge,
                "alsoCores", "insufficient unused quota for cpu in flavor h100, 2 more needed, " + tooLarge,
                "otherFlavor",
                        "x, ".repeat(200) + tooLarge
                                + ", insufficient unused quota for nvidia.com/gpu in flavor a100, 1 more needed");
        serve(
                JOBS,
                messages.keySet().stream()
                        .map(name -> object(name, "", job(9, "'suspend': true,")))
                        .toArray(String[]::new));
        serve(
                KUEUE + "workloads",
                messages.keySet().stream()
                        .map(name -> object(
                                "w-" + name,
                                owner("batch/v1", "Job", name).replace("true", "false"),
                                condition("QuotaReserved", "False", messages.get(name))))
                        .toArray(String[]::new));

        assertThat(client.read().tasks())
                .allMatch(task -> task.state() == TaskState.PENDING)
                .extracting(Task::name, task -> task.blockedBy().permanent())
                .containsExactlyInAnyOrder(tuple("never", true), tuple("alsoCores", true), tuple("otherFlavor", false));
    }

    @Test
    void aQueueOfVolcanoIsKeptApartFromKueuesOfTheSameNameAndFindsPodsByTheirGroup() throws Exception {
        serve(KUEUE + "clusterqueues", kueue("default", "'x': 0", "1", 0));
        serve(
                VOLCANO + "queues",
                object("teams", "", "'spec': {}"),
                object(
                        "default",
                        "",
                        "'spec': {'parent': 'teams', 'capability': {'nvidia.com/gpu': 4}, 'deserved': {'nvidia.com/gpu': 1}},"
                                + " 'status': {'state': 'Open', 'allocated': {'nvidia.com/gpu': 3}}"));
        serve(VOLCANO + "podgroups", object("gang", "", "'spec': {'minResources': {'nvidia.com/gpu': 6}}"));
        serve(PODS, object("p", ", 'annotations': {'scheduling.k8s.io/group-name': 'gang'}", "'spec': " + podSpec(6)));

        Report report = client.read();

        assertThat(report.queues())
                .extracting(Queue::name, Queue::borrowedGpus, Queue::pending)
                .containsExactly(tuple("default", 0L, 0L), tuple("default (volcano)", 2L, 1L));
        assertThat(report.tasks())
                .extracting(Task::queue, task -> task.blockedBy().permanent())
                .containsExactly(tuple("default (volcano)", true));
    }

    @Test
    void afterAnyChangesTheRowsAreThoseOfAFirstReading(@TempDir Path folder) throws Exception {
        Random random = new Random(15);
        List<Map<String, String>> lists = List.of(new TreeMap<>(), new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
        List<String> paths = List.of(PODS, JOBS, "/api/v1/nodes", "/api/v1/events");
        for (int round = 0; round < 20; round++) {
            for (int change = round == 0 ? 20 : 2; change > 0; change--) {
                int kind = Math.max(0, random.nextInt(6) - 2);
                int number = random.nextInt(3);
                String name = kind == 2 ? "n" : "x" + number;
                lists.get(kind)
                        .put(
                                name,
                                switch (kind) {
                                    case 0 ->
                                        pod(
                                                name,
                                                owner("batch/v1", "Job", "x" + (random.nextInt(8) == 0 ? 0 : number)),
                                                1,
                                                List.of("Running", "Pending", "Failed")
                                                        .get(random.nextInt(3)));
                                    case 1 ->
                                        object(
                                                name,
                                                "",
                                                job(random.nextInt(2), "'suspend': " + random.nextBoolean() + ","));
                                    case 2 ->
                                        object(
                                                name,
                                                ", 'labels': {'nvidia.com/gpu.replicas': '" + number + "'}",
                                                "'status': {'capacity': {'nvidia.com/gpu': 8}}");
                                    default ->
                                        object(
                                                name,
                                                "",
                                                "'involvedObject': {'kind': 'Job', 'name': '" + name + "'}, 'count': "
                                                        + round);
                                });
                serve(paths.get(kind), lists.get(kind).values().toArray(String[]::new));
            }
            try (Source fresh = sources.open(ClusterClient.connection(api.kubeconfig(folder, "{}")))) {
                assertThat(client.read()).as("round %d", round).isEqualTo(fresh.read());
            }
        }
    }

    private void serve(String path, String... items) {
        api.routes.put("GET " + path, request -> list("", items));
    }

    private static String object(String name, String metadata, String rest) {
        return "{'metadata': {'namespace': 'a', 'name': '%s', 'uid': 'u-%1$s' %s}, %s}".formatted(name, metadata, rest);
    }

    private static String owner(String apiVersion, String kind, String name) {
        return ", 'ownerReferences': [{'apiVersion': '%s', 'kind': '%s', 'name': '%s', 'uid': 'u-%3$s', 'controller': true}]"
                .formatted(apiVersion, kind, name);
    }

    private static String pod(String name, String owner, int cards, String phase) {
        return object(
                name,
                owner,
                "'spec': {'nodeName': 'n', " + podSpec(cards).substring(1) + ", 'status': {'phase': '" + phase + "'}");
    }

    private static String job(int cards, String fields) {
        return "'spec': {" + fields + template(cards) + "}";
    }

    private static String template(int cards) {
        return "'template': {'spec': " + podSpec(cards) + "}";
    }

    private static String podSpec(int cards) {
        return "{'containers': [{'resources': {'limits': {'nvidia.com/gpu': " + cards + "}}}]}";
    }

    private static String condition(String type, String status, String message) {
        return "'status': {'conditions': [{'type': '%s', 'status': '%s', 'message': '%s'}]}"
                .formatted(type, status, message);
    }

    private static String kueue(String name, String fields, String quota, int used) {
        String flavor = "[{'name': 'f', 'resources': [{'name': 'nvidia.com/gpu', %s}]}]";
        return object(
                name,
                "",
                "'spec': {%s, 'resourceGroups': [{'flavors': %s}]}, 'status': {'flavorsUsage': %s}"
                        .formatted(
                                fields,
                                flavor.formatted("'nominalQuota': " + quota),
                                flavor.formatted("'total': " + used)));
    }
}
