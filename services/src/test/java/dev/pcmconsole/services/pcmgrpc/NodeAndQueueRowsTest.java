package dev.pcmconsole.services.pcmgrpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueKind;
import dev.pcmconsole.model.site.QueueLimits;
import dev.pcmconsole.model.site.Space;
import dev.pcmconsole.services.pcmwire.NodeAvailInfo;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NodeAndQueueRowsTest extends CoordinatorFixture {
    @Test
    void joinsNodesByName() throws SourceException {
        registered
                .addNodeInfoBuilder()
                .setNodeName("n1")
                .setOsName("Rocky")
                .setOsVersion("9")
                .setArchType("aarch64")
                .setArchName("Kunpeng")
                .setArchFreq("2.6GHz");
        registered.addNodeInfoBuilder().setNodeName("registered-only");
        registered.addQueueInfoBuilder().setQueueName("batch").setAclHosts("n1, m[1,3]");
        report(ID)
                .addNodeAvailInfo(node("reported-only", 8, 1))
                .addNodeAvailInfo(node("n1", 64, 0.25)
                        .setGpuTotal(8)
                        .setGpuAvail(3)
                        .setMemTotal(512)
                        .setMemAvail(128));

        List<Node> nodes = source.read().nodes();

        assertThat(nodes.get(0))
                .isEqualTo(Node.named(nodes.get(0).participant(), "n1")
                        .state(NodeState.MIXED)
                        .stateInferred(true)
                        .cpus(Pool.of(64, 48, 16))
                        .gpus(Pool.of(8, 5, 3))
                        .memory(new Space(512, 128L, false))
                        .system("Rocky 9")
                        .architecture("aarch64")
                        .processor("Kunpeng 2.6GHz")
                        .queues(List.of("batch"))
                        .origins(List.of(new Origin("fed", ID + "/n1")))
                        .build());
        assertThat(nodes.subList(1, nodes.size()))
                .extracting(Node::name, Node::state, Node::cpus, Node::gpus)
                .containsExactly(
                        tuple("registered-only", NodeState.UNKNOWN, Pool.UNKNOWN, Pool.UNKNOWN),
                        tuple("reported-only", NodeState.IDLE, Pool.of(8, 0, 8), Pool.of(0, 0, 0)));
    }

    @Test
    void decidesTheScaleOfSharesForEachParticipant() throws SourceException {
        register(2, "percent");
        report(ID).addNodeAvailInfo(node("a", 100, 1)).addNodeAvailInfo(node("b", 100, 0));
        report(2).addNodeAvailInfo(node("a", 100, 1)).addNodeAvailInfo(node("b", 100, 50));

        assertThat(source.read().nodes())
                .extracting(node -> node.cpus().free(), Node::state)
                .containsExactly(
                        tuple(100L, NodeState.IDLE),
                        tuple(0L, NodeState.ALLOCATED),
                        tuple(1L, NodeState.MIXED),
                        tuple(50L, NodeState.MIXED));
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, -1, 250})
    void leavesImpossibleFiguresUnknown(double share) throws SourceException {
        report(ID)
                .addNodeAvailInfo(node("a", 8, share)
                        .setGpuTotal(2)
                        .setGpuAvail(3)
                        .setDiskTotal(5)
                        .setDiskAvail(6));

        assertThat(source.read().nodes())
                .extracting(Node::state, Node::cpus, Node::gpus, Node::disk)
                .containsExactly(tuple(
                        NodeState.UNKNOWN,
                        new Pool(8L, null, null),
                        new Pool(2L, null, null),
                        new Space(5, null, false)));
    }

    @Test
    void infersNoStateWhileTheParticipantIsOffline() throws SourceException {
        report(ID).addNodeAvailInfo(node("a", 8, 1));
        beat(ID, NOW - 3600);

        assertThat(source.read().nodes())
                .extracting(Node::state, Node::stateInferred)
                .containsExactly(tuple(NodeState.UNKNOWN, false));
    }

    @Test
    void readsEveryFigureOfAQueue() throws SourceException {
        registered
                .addQueueInfoBuilder()
                .setQueueName("batch")
                .setText("For long runs")
                .setAclHosts("n1, m[1,3],")
                .setQueNodes("20")
                .setQueFreeNodes("4")
                .setQueNcpus("1280")
                .setQueFreeNcpus("300")
                .setQueMaxNgpus("16")
                .setQueMaxNdcus("80")
                .setQueChargeRate("0.5")
                .setQueMaxWalltime("48:00:00")
                .setQueMinNodect("1")
                .setQueMaxNodect("10")
                .setQueMinNcpus("2")
                .setQueMaxNcpus("unlimit")
                .setQueMaxPpn("64")
                .setQueMaxGpuPN("8")
                .setQueMaxDcuPN("0");

        Queue queue = source.read().queues().get(0);

        assertThat(queue)
                .isEqualTo(Queue.named(queue.participant(), "batch")
                        .kind(QueueKind.COORDINATOR)
                        .description("For long runs")
                        .hosts(List.of("n1", "m[1,3]"))
                        .nodes(Pool.of(20, 16, 4))
                        .cpus(Pool.of(1280, 980, 300))
                        .gpus(new Pool(16L, null, null))
                        .dcus(80L)
                        .chargeRate("0.5")
                        .limits(new QueueLimits(
                                new Limit(172_800),
                                1L,
                                new Limit(10),
                                2L,
                                Limit.NONE,
                                new Limit(64),
                                new Limit(8),
                                new Limit(0)))
                        .origins(List.of(new Origin("fed", ID + "/batch")))
                        .build());
    }

    @Test
    void leavesEmptyAndUnreadableFiguresUnknown() throws SourceException {
        registered.addQueueInfoBuilder().setQueueId("17").setQueNodes("many").setQueMaxPpn("9999999999999999999");

        assertThat(source.read().queues())
                .extracting(Queue::name, Queue::nodes, Queue::limits)
                .containsExactly(tuple("17", Pool.UNKNOWN, QueueLimits.UNKNOWN));
    }

    private static NodeAvailInfo.Builder node(String name, long cores, double usable) {
        return NodeAvailInfo.newBuilder().setNodeName(name).setCpuTotal(cores).setCpuUsable(usable);
    }
}
