package dev.pcmconsole.services.kubernetes.rows;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.objects.Amounts;
import dev.pcmconsole.services.kubernetes.objects.DeviceRecord;
import dev.pcmconsole.services.kubernetes.objects.NodeGpus;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts the cards of pods and workloads. The same limit means cards on one node and slices of a card on another. */
final class GpuCounts {
    private final Map<String, NodeGpus> byNode = new HashMap<>();
    private final Claims claims;
    private final boolean allSliced;
    private final Predicate<String> seesPodsIn;
    private final double largestNode;

    GpuCounts(Snapshot cluster, Claims claims) {
        this.claims = claims;
        cluster.nodes().forEach(node -> byNode.put(node.ref().name(), node.gpus()));
        List<NodeGpus> offering = byNode.values().stream()
                .filter(node -> node.capacity().gpus() > 0)
                .toList();
        allSliced = !offering.isEmpty() && offering.stream().allMatch(NodeGpus::sliced);
        largestNode = offering.stream()
                .mapToDouble(node -> node.capacity().gpus())
                .max()
                .orElse(0);
        // Pods may be forbidden in only some of the connection's namespaces.
        seesPodsIn = cluster.unread().contains(ApiKind.POD)
                ? cluster.pods().stream().map(PodRecord::namespace).collect(Collectors.toSet())::contains
                : any -> true;
    }

    /** For a pod that waits for more cards than any node has. Nothing is said where no node is seen to have any. */
    @Nullable
    Blocker fitsNoNode(List<PodRecord> pods) {
        for (PodRecord pod : pods) {
            if (pod.node() == null
                    && pod.live()
                    && largestNode > 0
                    && pod.limits().gpus() > largestNode) {
                return new Blocker(
                        Message.of(
                                "kubernetes.wait.noNodeFits",
                                (long) pod.limits().gpus(),
                                (long) largestNode),
                        null,
                        true);
            }
        }
        return null;
    }

    /** Whether a pod or a template under the top asks for a GPU. */
    boolean asks(Tree tree) {
        String namespace = tree.top.ref().namespace();
        for (PodRecord pod : tree.pods) {
            if (asks(namespace, pod.limits())) {
                return true;
            }
        }
        for (Workload member : tree.members) {
            if (asks(namespace, member.each())) {
                return true;
            }
        }
        return tree.own != null && asks(namespace, tree.own.each());
    }

    boolean asks(String namespace, Amounts limits) {
        return limits.hasGpus() || claims.mayBeGpus(namespace, limits.claims());
    }

    /** {@code total} is the limits of all the pods that the workload wants. */
    Holding of(String namespace, Amounts total, List<PodRecord> pods) {
        List<Double> byPod = new ArrayList<>(pods.size());
        Set<DeviceRecord> devices = new HashSet<>();
        double whole = 0;
        boolean known = seesPodsIn.test(namespace);
        for (PodRecord pod : pods) {
            double held = fromResources(pod);
            whole += held == 0 ? 0 : wholeCards(pod, held);
            byPod.add(held + claims.partOf(pod));
            devices.addAll(claims.heldBy(pod));
            known &= claims.readable()
                    || !pod.occupiesNode()
                    || pod.limits().claims().isEmpty();
        }
        List<String> slices = new ArrayList<>(0);
        Map<String, Double> kinds = total.sharesByKind();
        for (DeviceRecord device : devices) {
            if (device.profile() == null) {
                whole++;
            } else {
                kinds.merge("mig-" + device.profile(), 1.0, Double::sum);
            }
        }
        kinds.forEach((kind, count) -> slices.add(Math.round(count) + " × " + kind));
        // Such a limit counts whole cards or parts of them, as the scheduler decides.
        boolean partsOfCards = total.sized() || (total.gpus() > 0 && getSlices(pods));
        Double claimed = claims.wanted(namespace, total.claims());
        return new Holding(
                partsOfCards || claimed == null ? null : total.gpus() + claimed,
                known ? (long) whole : null,
                byPod,
                partsOfCards || total.shares() > 0 || claims.slices(namespace, total.claims()),
                slices);
    }

    private double fromResources(PodRecord pod) {
        if (!pod.occupiesNode() || !pod.limits().hasGpus()) {
            return 0;
        }
        NodeGpus node = byNode.get(pod.node());
        if (node == null) {
            return pod.limits().sized() ? 0 : pod.limits().gpus();
        }
        return node.heldBy(pod);
    }

    private double wholeCards(PodRecord pod, double held) {
        NodeGpus node = byNode.get(pod.node());
        return node == null || !node.indices(pod).isEmpty() ? Math.floor(held) : node.wholeCards(pod);
    }

    /** Whether the pods are on nodes that slice their cards or, with none placed, can only go to such nodes. */
    private boolean getSlices(List<PodRecord> pods) {
        boolean placed = false;
        for (PodRecord pod : pods) {
            NodeGpus node = pod.limits().gpus() > 0 ? byNode.get(pod.node()) : null;
            if (node != null && node.sliced()) {
                return true;
            }
            placed |= node != null;
        }
        return !placed && allSliced;
    }
}
