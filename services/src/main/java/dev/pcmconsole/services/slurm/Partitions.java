package dev.pcmconsole.services.slurm;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueBuilder;
import dev.pcmconsole.model.site.QueueLimitsBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Turns partitions into queues. Their limits are their own, and their use comes from their nodes. */
final class Partitions {
    private static final String FIELDS = """
            name, state, partition, nodes, cpus, minimums, maximums, total_nodes, total_cpus,
            min nodes per job, maximum_nodes_per_job, maximum_cpus_per_node, max_time_limit""";

    private Partitions() {}

    static RecordList<Queue> list(String source) {
        Shared shared = new Shared();
        return new RecordList<>("partitions", FIELDS, partition -> map(source, partition, shared), Queue::name);
    }

    /** The nodes of each partition. A node may be in several. */
    static Map<String, List<Machine>> members(List<Machine> machines) {
        Map<String, List<Machine>> members = new HashMap<>();
        for (Machine machine : machines) {
            for (String queue : machine.node().queues()) {
                members.computeIfAbsent(queue, name -> new ArrayList<>()).add(machine);
            }
        }
        return members;
    }

    static Queue withCapacity(Queue queue, List<Machine> members) {
        // A site may hide its nodes, and then only an empty partition is known to have nothing free.
        boolean hidden = members.isEmpty() && !Objects.equals(queue.nodes().total(), 0L);
        if (hidden) {
            return queue;
        }
        long busy = members.stream().filter(Machine::busy).count();
        long idle = members.stream()
                .filter(member -> !member.busy() && member.node().state() == NodeState.IDLE)
                .count();
        long dcus = members.stream().mapToLong(Machine::dcus).sum();
        return QueueBuilder.builder(queue)
                .nodes(withOwnTotal(queue.nodes(), Pool.of(members.size(), busy, idle)))
                .cpus(withOwnTotal(queue.cpus(), sum(members, Node::cpus)))
                .gpus(sum(members, Node::gpus))
                .dcus(dcus == 0 ? null : dcus)
                .build();
    }

    private static Queue map(String source, Fields partition, Shared shared) throws Malformed {
        String name = partition.requiredText("name");
        boolean nested = partition.at("nodes").isObject();
        List<String> state = partition.words(partition.either("/partition/state", "state"));
        return Queue.named(ParticipantRef.direct(source), name)
                .state(Names.blankToNull(String.join("+", state)))
                .open(state.isEmpty() ? null : Boolean.valueOf(state.stream().allMatch("UP"::equalsIgnoreCase)))
                .nodes(new Pool(partition.number(nested ? "/nodes/total" : "total_nodes"), null, null))
                .cpus(new Pool(partition.number(nested ? "/cpus/total" : "total_cpus"), null, null))
                .hosts(shared.hosts(partition.text(nested ? "/nodes/configured" : "nodes")))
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

    private static Pool sum(List<Machine> members, Function<Node, Pool> pool) {
        return members.stream().map(Machine::node).map(pool).reduce(Pool::plus).orElse(Pool.of(0, 0, 0));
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
