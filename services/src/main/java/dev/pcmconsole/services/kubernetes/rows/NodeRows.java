package dev.pcmconsole.services.kubernetes.rows;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.serving.NodeCards;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeBuilder;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Space;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.objects.Amounts;
import dev.pcmconsole.services.kubernetes.objects.NodeRecord;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the rows of nodes, with what their pods hold. */
public final class NodeRows {
    private NodeRows() {}

    public static List<Node> of(String source, Snapshot cluster) {
        boolean seesAllPods = cluster.wholeCluster() && !cluster.unread().contains(ApiKind.POD);
        Map<String, List<PodRecord>> pods = Groups.by(cluster.pods(), pod -> pod.occupiesNode() ? pod.node() : null);
        return cluster.nodes().stream()
                .map(node -> row(source, node, pods.getOrDefault(node.ref().name(), List.of()), seesAllPods)
                        .origins(List.of(cluster.origin(source, node.ref())))
                        .build())
                .toList();
    }

    private static NodeBuilder row(String source, NodeRecord node, List<PodRecord> pods, boolean seesAllPods) {
        boolean shared = node.sharedGiB() > 0;
        double cpus = 0;
        double bytes = 0;
        List<NodeCards.Holder> holders = new ArrayList<>();
        for (PodRecord pod : pods) {
            cpus += pod.requestedCpus();
            bytes += pod.requestedBytes();
            Amounts limits = pod.limits();
            if (limits.gpus() > 0 || limits.gpuMemoryGiB() > 0) {
                holders.add(new NodeCards.Holder(
                        pod.id(),
                        limits.gpus() + node.cardsFor(limits.gpuMemoryGiB()),
                        limits.gpuMemoryGiB(),
                        limits.gpuCorePercent(),
                        pod.cards()));
            }
        }
        double heldGiB =
                holders.stream().mapToDouble(NodeCards.Holder::memoryGiB).sum();
        double allocated = shared
                ? node.cardsFor(heldGiB)
                : holders.stream().mapToDouble(NodeCards.Holder::gpus).sum();
        // A card that any pod has a share of is not free as a whole.
        long touched = Math.max(
                (long) Math.ceil(allocated),
                holders.stream()
                        .flatMap(holder -> holder.cards().stream())
                        .distinct()
                        .count());
        boolean open = node.ready().equals("True") && !node.cordoned();
        Pool cores = pool(
                (long) Math.ceil(node.allocatable().cpus()),
                0,
                seesAllPods ? (long) Math.ceil(cpus - 1e-6) : null,
                open);
        Pool gpus = pool(node.cards(), node.unhealthy(), seesAllPods ? touched : null, open);
        long memory = (long) node.allocatable().memoryBytes();
        String status = switch (node.ready()) {
            case "True" -> "Ready";
            case "False" -> "NotReady";
            default -> "Unknown";
        };
        return Node.named(ParticipantRef.direct(source), node.ref().name())
                .state(stateOf(node, cores, gpus, pods.isEmpty()))
                .rawState(status + (node.cordoned() ? ",SchedulingDisabled" : ""))
                .reason(node.trouble())
                .since(node.since())
                .cpus(cores)
                .gpus(gpus)
                .gpuModel(node.gpuModel())
                .memory(
                        memory == 0
                                ? null
                                : new Space(memory, seesAllPods ? Math.max(0, memory - (long) bytes) : null, true))
                .system(node.system())
                .architecture(node.architecture())
                .cards(
                        node.cards() == 0
                                ? null
                                : new NodeCards(
                                        shared,
                                        seesAllPods ? allocated : null,
                                        node.unhealthy(),
                                        shared ? node.sharedGiB() : null,
                                        shared && seesAllPods ? heldGiB : null,
                                        List.copyOf(holders)));
    }

    private static Pool pool(long total, long unhealthy, @Nullable Long used, boolean open) {
        return used == null
                ? new Pool(total, null, null)
                : Pool.of(total, Math.min(used, total), open ? Math.max(0, total - unhealthy - used) : 0);
    }

    private static NodeState stateOf(NodeRecord node, Pool cores, Pool gpus, boolean empty) {
        if (!node.ready().equals("True")) {
            return node.ready().equals("False") ? NodeState.DOWN : NodeState.UNAVAILABLE;
        }
        if (node.cordoned()) {
            return empty && cores.used() != null ? NodeState.DRAINED : NodeState.DRAINING;
        }
        if (cores.used() == null) {
            return NodeState.UNKNOWN;
        }
        boolean full = Objects.equals(cores.free(), 0L)
                || (node.cards() > 0 && node.sharedGiB() == 0 && Objects.equals(gpus.free(), 0L));
        return empty ? NodeState.IDLE : full ? NodeState.ALLOCATED : NodeState.MIXED;
    }
}
