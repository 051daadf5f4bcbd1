package dev.pcmconsole.services.kubernetes.rows;

import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.objects.Amounts;
import dev.pcmconsole.services.kubernetes.objects.NodeGpus;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Counts the cards of pods and jobs. The same limit means cards on one node and slices of a card on another. */
final class GpuCounts {
    private final Map<String, NodeGpus> byNode = new HashMap<>();
    private final boolean allSliced;

    GpuCounts(Snapshot cluster) {
        cluster.nodes().forEach(node -> byNode.put(node.ref().name(), node.gpus()));
        List<NodeGpus> offering = byNode.values().stream()
                .filter(node -> node.capacity().gpus() > 0)
                .toList();
        allSliced = !offering.isEmpty() && offering.stream().allMatch(NodeGpus::sliced);
    }

    /** The cards that a pod holds now, with a share as a fraction. */
    double heldBy(PodRecord pod) {
        if (!pod.occupiesNode() || !pod.limits().hasGpus()) {
            return 0;
        }
        NodeGpus node = byNode.get(pod.node());
        if (node == null) {
            return pod.limits().sized() ? 0 : pod.limits().gpus();
        }
        return node.heldBy(pod);
    }

    /** Whether the pods are on nodes that slice their cards or, with none placed, can only go to such nodes. */
    boolean getSlices(List<PodRecord> pods) {
        List<NodeGpus> nodes = pods.stream()
                .filter(pod -> pod.limits().gpus() > 0)
                .map(pod -> byNode.get(pod.node()))
                .filter(Objects::nonNull)
                .toList();
        return nodes.isEmpty() ? allSliced : nodes.stream().anyMatch(NodeGpus::sliced);
    }

    /** The whole cards that a job asks for. It is unknown for one that asks for parts of cards, or through claims. */
    static @Nullable Double wanted(Amounts total, boolean getsSlices) {
        double gpus = total.gpus();
        boolean unknown = total.sized() || total.shares() > 0 || (gpus > 0 ? getsSlices : total.claims());
        return unknown ? null : gpus;
    }
}
