package dev.pcmconsole.services.slurm.rows;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueBuilder;
import dev.pcmconsole.model.site.QueueKind;
import dev.pcmconsole.model.site.QueueLimitsBuilder;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Turns partitions into queues. A partition's record has its limits; what is used and free is summed over its nodes. */
public final class PartitionMapper {
    private static final String FIELDS = """
            name, state, partition, qos, nodes, cpus, minimums, maximums, total_nodes, total_cpus,
            min nodes per job, maximum_nodes_per_job, maximum_cpus_per_node, max_time_limit""";

    private PartitionMapper() {}

    public static RecordList<Queue> list(String source) {
        return list(source, new HashMap<>());
    }

    /** It notes in {@code qosOfQueue} the QOS that a partition imposes on its jobs. */
    public static RecordList<Queue> list(String source, Map<String, String> qosOfQueue) {
        Interner interner = new Interner();
        return new RecordList<>(
                RecordKind.PARTITION,
                FIELDS,
                partition -> {
                    Queue queue = map(source, partition, interner);
                    Optional.ofNullable(partition.text(partition.at("qos").isObject() ? "/qos/assigned" : "qos"))
                            .ifPresent(qos -> qosOfQueue.put(queue.name(), qos));
                    return queue;
                },
                Queue::name);
    }

    /** The nodes of each partition. A node may be in several. */
    public static Map<String, List<NodeMapper.Mapped>> members(List<NodeMapper.Mapped> nodes) {
        Map<String, List<NodeMapper.Mapped>> members = new HashMap<>();
        for (NodeMapper.Mapped mapped : nodes) {
            for (String queue : mapped.node().queues()) {
                members.computeIfAbsent(queue, name -> new ArrayList<>()).add(mapped);
            }
        }
        return members;
    }

    public static Queue withCapacity(Queue queue, List<NodeMapper.Mapped> members) {
        // A site may hide its nodes, and then only an empty partition is known to have nothing free.
        boolean hidden = members.isEmpty() && !Objects.equals(queue.nodes().total(), 0L);
        if (hidden) {
            return queue;
        }
        long busy = members.stream().filter(NodeMapper.Mapped::busy).count();
        long idle = members.stream()
                .filter(member -> !member.busy() && member.node().state() == NodeState.IDLE)
                .count();
        long dcus = members.stream().mapToLong(NodeMapper.Mapped::dcus).sum();
        return QueueBuilder.builder(queue)
                .nodes(withOwnTotal(queue.nodes(), Pool.of(members.size(), busy, idle)))
                .cpus(withOwnTotal(queue.cpus(), sum(members, Node::cpus)))
                .gpus(sum(members, Node::gpus))
                .dcus(dcus == 0 ? null : dcus)
                .build();
    }

    private static Queue map(String source, Fields partition, Interner interner) throws MalformedRecord {
        String name = partition.requiredText("name");
        boolean nested = partition.at("nodes").isObject();
        List<String> state = partition.words(partition.either("/partition/state", "state"));
        return Queue.named(ParticipantRef.direct(source), name)
                .kind(QueueKind.PARTITION)
                .state(Names.blankToNull(String.join("+", state)))
                .open(state.isEmpty() ? null : Boolean.valueOf(state.stream().allMatch("UP"::equalsIgnoreCase)))
                .nodes(new Pool(partition.number(nested ? "/nodes/total" : "total_nodes"), null, null))
                .cpus(new Pool(partition.number(nested ? "/cpus/total" : "total_cpus"), null, null))
                .hosts(interner.hosts(partition.text(nested ? "/nodes/configured" : "nodes")))
                .limits(QueueLimitsBuilder.builder()
                        .wallSeconds(partition.limit(nested ? "/maximums/time" : "max_time_limit", 60))
                        .minNodes(partition.number(nested ? "/minimums/nodes" : "min nodes per job"))
                        .maxNodes(partition.limit(nested ? "/maximums/nodes" : "maximum_nodes_per_job", 1))
                        .maxCpusPerNode(
                                partition.limit(nested ? "/maximums/cpus_per_node" : "maximum_cpus_per_node", 1))
                        .build())
                .origins(List.of(new Origin(source, name)))
                .build();
    }

    private static Pool sum(List<NodeMapper.Mapped> members, Function<Node, Pool> pool) {
        return members.stream()
                .map(NodeMapper.Mapped::node)
                .map(pool)
                .reduce(Pool::plus)
                .orElse(Pool.of(0, 0, 0));
    }

    /** The partition's own total also counts nodes whose records could not be read. */
    private static Pool withOwnTotal(Pool own, Pool summed) {
        Long total = own.total();
        Long counted = summed.total();
        return total != null && (counted == null || total > counted)
                ? new Pool(total, summed.used(), summed.free())
                : summed;
    }
}
