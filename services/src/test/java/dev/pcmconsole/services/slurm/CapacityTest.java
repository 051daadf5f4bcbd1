package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueLimits;
import dev.pcmconsole.model.site.Space;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CapacityTest {
    private static final String HALF_USED = """
            cpus: 8, alloc_cpus: 3, alloc_idle_cpus: 5, real_memory: 100, alloc_memory: 40, free_mem: 7,
            gres: 'gpu:l4:2(S:0),gpu:t4:2(S:0,1),shard:16', gres_used: 'gpu:l4:1(IDX:1),gpu:t4:0(IDX:N/A),shard:0'""";

    @RegisterExtension
    final FakeSlurm slurm = new FakeSlurm();

    @Test
    void readsANodesCapacity() throws SourceException {
        Node node = slurm.node("hostname: 'other', state: ['MIXED'], cpu_load: 250, temporary_disk: 9, " + HALF_USED);

        assertThat(node.name()).isEqualTo("n1");
        assertThat(node.cpus()).isEqualTo(Pool.of(8, 3, 5));
        assertThat(node.gpus()).isEqualTo(Pool.of(4, 1, 3));
        assertThat(node.gpuModel()).isEqualTo("l4, t4");
        assertThat(node.memory()).isEqualTo(new Space(100L << 20, 60L << 20, true));
        assertThat(node.disk()).isEqualTo(new Space(9L << 20, null, true));
        assertThat(node.loadAverage()).isEqualTo(2.5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'mixed', state_flags: []                | MIXED       | MIXED               | 5 | 3
            'mixed', state_flags: ['DRAIN']         | DRAINING    | MIXED+DRAIN         | 0 | 0
            'idle', state_flags: ['NOT_RESPONDING'] | UNAVAILABLE | IDLE+NOT_RESPONDING | 0 | 0
            ['IDLE', 'DRAIN']                       | DRAINED     | IDLE+DRAIN          | 0 | 0
            ['DOWN', 'DRAIN']                       | DOWN        | DOWN+DRAIN          | 0 | 0
            ['MIXED', 'MAINTENANCE']                | UNAVAILABLE | MIXED+MAINTENANCE   | 0 | 0
            ['MIXED', 'RESERVED']                   | MIXED       | MIXED+RESERVED      | 0 | 0
            ['IDLE', 'PLANNED']                     | IDLE        | IDLE+PLANNED        | 5 | 3
            ['FUTURE']                              | UNAVAILABLE | FUTURE              | 0 | 0
            'unknown'                               | UNKNOWN     | UNKNOWN             | 0 | 0
            'napping'                               | UNKNOWN     | napping             |   |
            """)
    void flagsDecideWhetherAnythingIsFree(String words, NodeState state, String raw, Long cpus, Long gpus)
            throws SourceException {
        assertThat(slurm.node("state: " + words + ", " + HALF_USED))
                .extracting(Node::state, Node::rawState, Node::cpus, Node::gpus)
                .containsExactly(state, raw, new Pool(8L, 3L, cpus), new Pool(4L, 1L, gpus));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gpu:l4:0(IDX:N/A),shard:l4:2(IDX:0-1),shard:t4:0(IDX:N/A)     | 2 | 2 | 0 | 2
            gpu:t4:1(IDX:2),shard:l4:4(0/4,4/4),shard:t4:0(0/4,0/4)       | 2 | 2 | 1 | 1
            gpu:l4:0(IDX:N/A),shard:l4:2(1/4,1/4),shard:t4:1(0/4,1/4)     | 3 | 1 | 0 | 1
            gpu:l4:1(IDX:0),mps:t4:30(30/100,0/100)                       | 2 | 2 | 1 | 1
            gpu:0,shard:0,mps:(null):1(IDX:0)                             | 1 | 3 |   |
            gpu:l4:1(IDX:0),shard:9                                       | 4 | 0 |   |
            gpu:0,shard:1                                                 | 1 | 3 |   |
            gpu:0,shard:3                                                 |   |   |   |
            """)
    void aCardWithAShareInUseIsNotFree(String inUse, Long used, Long free, Long freeL4, Long freeT4)
            throws SourceException {
        Node node = slurm.node(
                "state: 'mixed', gres: 'gpu:l4:2,gpu:t4:2,shard:l4:8,shard:t4:8', gres_used: '" + inUse + "'");

        assertThat(node.gpus()).isEqualTo(new Pool(4L, used, free));
        assertThat(node.gpusByModel().get("l4").free()).isEqualTo(freeL4);
        assertThat(node.gpusByModel().get("t4").free()).isEqualTo(freeT4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"effective_cpus: 6", "tres: 'cpu=6,mem=100M,billing=6'", "specialized_cores: 1, threads: 2"})
    void theSystemsReserveIsNotFree(String reserve) throws SourceException {
        Node node = slurm.node("state: 'mixed', specialized_memory: 25, " + reserve + ", " + HALF_USED);

        assertThat(node.cpus()).isEqualTo(Pool.of(8, 3, 3));
        assertThat(node.memory()).isEqualTo(new Space(100L << 20, 35L << 20, true));
        assertThat(node)
                .extracting(Node::reservedCpus, Node::reservedMemoryBytes)
                .containsExactly(2L, 25L << 20);
    }

    @Test
    void aPartitionIsOpenOnlyWhileItIsUp() throws SourceException {
        slurm.partitions(
                "{name: 'a', state: 'UP'}",
                "{name: 'b', partition: {state: ['DOWN']}}",
                "{name: 'c', state: 'DRAIN'}",
                "{name: 'd', state: 'INACTIVE'}",
                "{name: 'e'}");

        assertThat(slurm.read().queues()).extracting(Queue::open).containsExactly(true, false, false, false, null);
    }

    @Test
    void sentinelsAndUnsetFiguresAreUnknown() throws SourceException {
        Node node = slurm.node("""
                state: 'idle', cpus: 2, idle_cpus: 2, cpu_load: 4294967294, free_memory: -2, temporary_disk: 0,
                gres: '', gres_used: 'gpu:0', reason: '', reason_changed_at: 0""");

        assertThat(node)
                .extracting(Node::loadAverage, Node::disk, Node::reason, Node::since, Node::gpuModel)
                .containsOnlyNulls();
        assertThat(node.cpus()).isEqualTo(new Pool(2L, null, 2L));
        assertThat(node.gpus()).isEqualTo(Pool.of(0, 0, 0));
    }

    @Test
    void aDownNodeHasAReasonButNoLoadAndNoMemoryToOffer() throws SourceException {
        assertThat(slurm.node("state: ['DOWN'], reason: 'fan', reason_changed_at: 5, cpu_load: 0, " + HALF_USED))
                .extracting(Node::reason, Node::since, Node::loadAverage, Node::memory)
                .containsExactly("fan", Instant.ofEpochSecond(5), null, new Space(100L << 20, null, true));
    }

    @Test
    void aSharedNodeCountsInEachOfItsQueuesButOnceInTheCluster() throws SourceException {
        slurm.nodes(
                "{name: 'a', state: 'mixed', partitions: ['all', 'gpu'], " + HALF_USED + "}",
                "{name: 'b', state: 'idle', partitions: ['all'], cpus: 4, alloc_cpus: 0, gres: 'dcu:2'}",
                "{name: 'c', state: 'down', partitions: ['all'], cpus: 4, alloc_cpus: 0, idle_cpus: 4, gres: ''}");

        Report report = slurm.partitions("{name: 'all'}", "{name: 'gpu'}").read();

        assertThat(report.queues())
                .extracting(Queue::name, Queue::nodes, Queue::cpus, Queue::gpus, Queue::dcus)
                .containsExactly(
                        tuple("all", Pool.of(3, 1, 1), Pool.of(16, 3, 9), Pool.of(4, 1, 3), 2L),
                        tuple("gpu", Pool.of(1, 1, 0), Pool.of(8, 3, 5), Pool.of(4, 1, 3), null));
        assertThat(report.nodes().stream().map(Node::cpus).reduce(Pool::plus)).contains(Pool.of(16, 3, 9));
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
                state: 'DRAIN', nodes: 'n[1-2]', total_nodes: 2, total_cpus: 16, 'min nodes per job': 1,
                max_time_limit: 30, maximum_nodes_per_job: -1, maximum_cpus_per_node: null""", """
                partition: {state: ['DRAIN']}, nodes: {configured: 'n[1-2]', total: 2}, cpus: {total: 16},
                minimums: {nodes: 1}, defaults: {memory_per_cpu: -9223372036854775000},
                maximums: {time: {set: true, number: 30}, nodes: {set: false, infinite: true},
                           cpus_per_node: {set: false, infinite: false}}"""})
    void readsAPartitionInBothShapesEvenIfItsNodesAreHidden(String fields) throws SourceException {
        Queue queue =
                slurm.partitions("{name: 'p', " + fields + "}").read().queues().get(0);

        assertThat(queue.state()).isEqualTo("DRAIN");
        assertThat(queue.hosts()).containsExactly("n1", "n2");
        assertThat(queue.nodes()).isEqualTo(new Pool(2L, null, null));
        assertThat(queue.cpus()).isEqualTo(new Pool(16L, null, null));
        assertThat(queue.limits())
                .isEqualTo(new QueueLimits(new Limit(1800), 1L, Limit.NONE, null, null, null, null, null));
    }
}
