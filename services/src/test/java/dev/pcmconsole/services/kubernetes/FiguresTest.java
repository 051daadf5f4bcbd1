package dev.pcmconsole.services.kubernetes;

import static dev.pcmconsole.services.kubernetes.FakeApi.json;
import static dev.pcmconsole.services.kubernetes.FakeApi.list;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.ReportBuilder;
import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.NodeCards;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.kubernetes.rows.NodeRows;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What nodes, tasks and serving jobs are said to have and to hold. */
class FiguresTest {
    private static final String SLICED = "'labels': {'nvidia.com/gpu.count': '2', 'nvidia.com/gpu.replicas': '4'}";
    private static final String NONE = "'labels': {}";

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
    void aPodHoldsItsShareOfTheNodeUntilItHasEnded() throws Exception {
        String leaving = pod("leaving", "'deletionTimestamp': '2026-03-02T08:00:30Z'", "'nvidia.com/gpu': 3");
        String ended = pod("ended", NONE, "'nvidia.com/gpu': 1").replace("Running", "Failed");
        Node node = node(NONE, "'nvidia.com/gpu': 4", leaving, ended);

        assertThat(node.gpus()).isEqualTo(Pool.of(4, 3, 1));
        assertThat(node.state()).isEqualTo(NodeState.MIXED);
        assertThat(node.cards().holders()).extracting(NodeCards.Holder::pod).containsExactly("a/leaving");
    }

    @Test
    void theCardsOfEveryVendorAreCounted() throws Exception {
        for (String resource : List.of(
                "amd.com/gpu",
                "huawei.com/Ascend910",
                "huawei.com/Ascend910B4-1",
                "hygon.com/dcu",
                "habana.ai/gaudi")) {
            assertThat(node(NONE, "'" + resource + "': 8", pod("p", NONE, "'" + resource + "': 3"))
                            .gpus())
                    .as(resource)
                    .isEqualTo(Pool.of(8, 3, 5));
        }
        assertThat(node(NONE, "'rdma/hca': 8").gpus()).isEqualTo(Pool.of(0, 0, 0));
    }

    @Test
    void slicesCountAsTheirCardsAndUseIsUnknownWhereItDependsOnTheirPlaces() throws Exception {
        String gpus = "'nvidia.com/gpu': 8";

        assertThat(node(SLICED, gpus).gpus()).isEqualTo(Pool.of(2, 0, 2));
        assertThat(node(SLICED, gpus, slices(1)).gpus()).isEqualTo(Pool.of(2, 1, 1));
        assertThat(node(SLICED, gpus, slices(3)).gpus()).isEqualTo(new Pool(2L, null, null));
        Node busy = node(SLICED, gpus, slices(5));
        assertThat(tuple(
                        busy.gpus(),
                        busy.state(),
                        busy.cards().shared(),
                        busy.cards().allocated()))
                .isEqualTo(tuple(Pool.of(2, 2, 0), NodeState.MIXED, true, 1.25));
        assertThat(node(SLICED, gpus, slices(8)).state()).isEqualTo(NodeState.ALLOCATED);
        assertThat(node(SLICED, "'nvidia.com/gpu.shared': 8", pod("p", NONE, "'nvidia.com/gpu.shared': 1"))
                        .gpus())
                .isEqualTo(Pool.of(2, 1, 1));
        assertThat(node("'labels': {'nvidia.com/gpu.replicas': '4'}", gpus).gpus())
                .isEqualTo(Pool.of(2, 0, 2));
    }

    @Test
    void aSumThatLeavesANodeOutSaysSo() throws Exception {
        Node counted = node(NONE, "'nvidia.com/gpu': 4");
        Node sliced = node(SLICED, "'nvidia.com/gpu': 8", slices(3));

        assertThat(NodeRows.uncounted(List.of(counted, sliced))).contains(Message.of("kubernetes.uncountedCards", 1L));
        assertThat(NodeRows.uncounted(List.of(counted))).isEmpty();
        assertThat(NodeRows.uncounted(List.of(sliced)))
                .as("the sum is unknown itself")
                .isEmpty();
    }

    @Test
    void migSlicesAreNeverAddedToCards() throws Exception {
        Node mixed = node(
                "'labels': {'nvidia.com/gpu.count': '4'}",
                "'nvidia.com/gpu': 3, 'nvidia.com/mig-1g.10gb': 4, 'nvidia.com/mig-3g.40gb': 1",
                slices(1),
                pod("mig", NONE, "'nvidia.com/mig-1g.10gb': 1, 'nvidia.com/mig-3g.40gb': 1"));

        assertThat(mixed.gpus()).isEqualTo(Pool.of(4, 2, 2));
        assertThat(mixed.cards().holders()).extracting(NodeCards.Holder::gpus).containsExactly(1.0, 0.57);
    }

    @Test
    void cardsThatCannotBeCountedAreUnknownAndNotZero() throws Exception {
        String singleMig = "'labels': {'nvidia.com/gpu.count': '14', 'nvidia.com/gpu.product': 'A100-MIG-1g.5gb'}";
        String claiming = pod("p", NONE, "'cpu': 1").replace("'nodeName'", "'resourceClaims': [{}], 'nodeName'");

        assertThat(List.of(
                        node(singleMig, "'nvidia.com/gpu': 14", slices(2)),
                        node(NONE, "'nvidia.com/mig-2g.20gb': 6"),
                        node("'labels': {'nvidia.com/gpu.product': 'L4-SHARED'}", "'nvidia.com/gpu': 6"),
                        node("'annotations': {'hami.io/node-nvidia-register': '[{'}", "'nvidia.com/gpu': 20"),
                        node(NONE, "'nvidia.com/gpu': 16000"),
                        node(NONE, "'volcano.sh/vgpu-number': 20"),
                        node(NONE, "'pods': 110", claiming)))
                .extracting(Node::gpus)
                .containsOnly(Pool.UNKNOWN);
        assertThat(node("'labels': {'nvidia.com/gpu.count': '8'}", "'nvidia.com/gpu': 0")
                        .gpus())
                .isEqualTo(new Pool(8L, null, null));
    }

    @Test
    void registeredCardsAreCountedWithThePodsThatShareThem() throws Exception {
        String card = "{\\'id\\': \\'GPU-%s\\', \\'count\\': 10, \\'devmem\\': 8000, \\'health\\': %s}";
        String older = "GPU-x,10,8000,100,L4,0,true:GPU-y,10,8000,100,L4,0,true:GPU-z,10,8000,100,L4,0,false:";
        String newer = List.of(card.formatted("x", true), card.formatted("y", true), card.formatted("z", false))
                .toString();
        String onY = "'annotations': {'hami.io/vgpu-devices-allocated': 'GPU-y,NVIDIA,2000,0:;'}";
        String share = "'nvidia.com/gpu': 1, 'nvidia.com/gpumem': 2000";

        for (String register : List.of(older, newer)) {
            Node node = node(
                    "'annotations': {'hami.io/node-nvidia-register': '" + register + "'}",
                    "'nvidia.com/gpu': 30",
                    pod("one", onY, share),
                    pod("two", onY, share));
            assertThat(tuple(node.gpus(), node.cards().unhealthy(), node.cards().allocated()))
                    .isEqualTo(tuple(Pool.of(3, 1, 1), 1L, 0.5));
            assertThat(node.cards().holders().get(0).cards()).containsExactly("1");
        }
        assertThat(node(
                                "'annotations': {'volcano.sh/node-vgpu-register': 'GPU-x,10,8000,L4,true,hami-core:'}",
                                "'volcano.sh/vgpu-number': 10",
                                pod("p", NONE, "'volcano.sh/vgpu-number': 2"))
                        .gpus())
                .isEqualTo(Pool.of(1, 1, 0));
    }

    @Test
    void aServingJobHoldsFractionsOfSlicedCardsAlsoWhileItsPodsStartOrStop() throws Exception {
        String labels = "'labels': {'servingName': 'chat', 'servingVersion': 'v1', 'servingType': 'custom-serving'}";
        String[] pods = {
            pod("new", labels, "'nvidia.com/gpu': 2").replace("Running", "Pending"),
            pod("old", labels + ", 'deletionTimestamp': '2026-03-02T08:00:30Z'", "'nvidia.com/gpu': 2")
        };
        api.routes.put(
                "GET " + FakeApi.DEPLOYMENTS,
                request -> list("", FakeApi.deployment("chat", 1, 0, "2").replace("'cpu'", "'nvidia.com/gpu'")));

        node(NONE, "'nvidia.com/gpu': 8", pods);
        ServingJob whole = client.job("a/chat");
        node(SLICED, "'nvidia.com/gpu': 8", pods);
        ServingJob sliced = client.job("a/chat");

        assertThat(whole.demand().gpus()).isEqualTo(2);
        assertThat(whole.instances()).extracting(Instance::gpus).containsExactly(2.0, 2.0);
        assertThat(sliced.demand().gpus()).isNull();
        assertThat(sliced.instances()).extracting(Instance::gpus).containsExactly(0.5, 0.5);
    }

    @Test
    void aCustomKindIsReadAndDeletedInTheVersionThatTheServerHas() throws Exception {
        String job = """
{'apiVersion': 'kubeflow.org/v2beta1', 'metadata': {'namespace': 'a', 'name': 'ring', 'uid': 'u'},
 'spec': {'mpiReplicaSpecs': {'Worker': {'replicas': 3, 'template': {'spec': {
   'nodeSelector': {'amd.com/gpu.product-name': 'MI300X'},
   'containers': [{'resources': {'limits': {'amd.com/gpu': 2}}}]}}}}},
 'status': {'conditions': [{'type': 'Running', 'status': 'True'}]}}""";
        String path = "/apis/kubeflow.org/v2beta1/namespaces/a/mpijobs/ring";
        api.routes.put(
                "GET /apis",
                request -> json(
                        200,
                        "{'groups': [{'name': 'kubeflow.org', 'versions': [{'version': 'v1'}, {'version': 'v2beta1'}]}]}"));
        api.routes.put("GET /apis/kubeflow.org/v1", request -> json(200, "{'resources': [{'name': 'tfjobs'}]}"));
        api.routes.put("GET /apis/kubeflow.org/v2beta1", request -> json(200, "{'resources': [{'name': 'mpijobs'}]}"));
        api.routes.put("GET /apis/kubeflow.org/v2beta1/mpijobs", request -> list("", job));
        api.routes.put("GET /apis/kubeflow.org/v1/pytorchjobs", request -> json(403, "{}"));
        api.routes.put("GET " + path, request -> json(200, job));
        String launcher = "'labels': {'training.kubeflow.org/operator-name': 'mpi-operator',"
                + " 'training.kubeflow.org/job-name': 'ring', 'training.kubeflow.org/job-role': '%s'}";
        node(
                NONE,
                "'amd.com/gpu': 8",
                pod("a", launcher.formatted("worker"), "'amd.com/gpu': 2"),
                pod("b", launcher.formatted("launcher"), "'cpu': 1"));
        Report report = client.read();
        Task task = report.tasks().get(0);

        assertThat(tuple(
                        task.state(),
                        task.gpus(),
                        task.gpuModel(),
                        task.pods(),
                        task.spec().workload()))
                .isEqualTo(
                        tuple(TaskState.RUNNING, 6L, "MI300X", List.of("a/b", "a/a"), "kubeflow.org/v2beta1 MPIJob"));
        assertThat(report.problems()).isEmpty();
        assertThat(report.notes())
                .filteredOn(note -> note.key().equals("kubernetes.notInstalled"))
                .map(Message::toString)
                .singleElement()
                .matches(note -> note.contains("pytorchjobs") && !note.contains("mpijobs") && !note.contains("tfjobs"));

        api.routes.put("GET /apis", request -> json(500, "{}"));
        client.send(new TaskActions.Delete(), client.task("ring"));
        assertThat(api.requests)
                .filteredOn(request -> request.getMethod().equals("DELETE"))
                .extracting(request -> request.getUrl().encodedPath())
                .containsExactly(path);
    }

    @Test
    void anUnchangedClusterGivesAnEqualReportButForItsTime() throws Exception {
        String job =
                "{'metadata': {'namespace': 'a', 'name': 'fit', 'uid': 'u1', 'labels': {'app': 'tfjob', 'release': 'fit', 'createdBy': 'TFJob'}},"
                        + " 'status': {'startTime': '2026-03-02T07:00:00Z', 'conditions': [{'type': 'Running', 'status': 'True'}]}}";
        api.routes.put("GET /apis/kubeflow.org/v1/tfjobs", request -> list("", job));
        node(NONE, "'nvidia.com/gpu': 4", slices(1));
        Report first = client.read();
        sources.clock.advance(Duration.ofMinutes(5));

        Report second = client.read();

        assertThat(ReportBuilder.builder(second).time(first.time()).build()).isEqualTo(first);
        assertThat(second.tasks().get(0).elapsedAt(second.time())).isEqualTo(3900);
    }

    private Node node(String metadata, String resources, String... pods) throws Exception {
        String node = ("{'metadata': {'name': 'n', %s}, 'status': {'capacity': {'cpu': 8, %2$s},"
                        + " 'allocatable': {'cpu': 8, %2$s}, 'conditions': [{'type': 'Ready', 'status': 'True'}]}}")
                .formatted(metadata, resources);
        api.routes.put("GET /api/v1/nodes", request -> list("", node));
        api.routes.put("GET /api/v1/pods", request -> list("", pods));
        return client.node("n");
    }

    private static String slices(int count) {
        return pod("p", NONE, "'nvidia.com/gpu': " + count);
    }

    private static String pod(String name, String metadata, String limits) {
        return ("{'metadata': {'namespace': 'a', 'name': '%s', %s}, 'status': {'phase': 'Running'},"
                        + " 'spec': {'nodeName': 'n', 'containers': [{'resources': {'limits': {%s}}}]}}")
                .formatted(name, metadata, limits);
    }
}
