package dev.pcmconsole.services.kubernetes.rows;

import dev.pcmconsole.model.Message;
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
import dev.pcmconsole.services.kubernetes.objects.DeviceRecord;
import dev.pcmconsole.services.kubernetes.objects.NodeGpus;
import dev.pcmconsole.services.kubernetes.objects.NodeRecord;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the rows of nodes, with what their pods hold. */
public final class NodeRows {
    /** Keeps the noise of adding doubles from being rounded up to one more core or card. */
    private static final double NOISE = 1e-6;

    private final NodeRecord node;
    private final NodeGpus gpus;
    private final List<PodRecord> pods;
    private final List<PodRecord> holders;
    private final boolean seesAllPods;
    private final Claims claims;
    /** What it offers through claims. */
    private final List<DeviceRecord> devices;

    private NodeRows(NodeRecord node, List<PodRecord> pods, boolean seesAllPods, Claims claims) {
        this.claims = claims;
        devices = claims.on(node.ref().name());
        this.node = node;
        this.pods = pods;
        this.seesAllPods = seesAllPods;
        gpus = node.gpus();
        holders = pods.stream()
                .filter(pod -> pod.limits().hasGpus() || !claims.heldBy(pod).isEmpty())
                .toList();
    }

    /** {@code placed} may include pods that have ended. */
    static Node of(String source, Snapshot cluster, Claims claims, NodeRecord node, List<PodRecord> placed) {
        boolean seesAllPods = cluster.wholeCluster() && !cluster.unread().contains(ApiKind.POD);
        return new NodeRows(
                        node, placed.stream().filter(PodRecord::occupiesNode).toList(), seesAllPods, claims)
                .row(source)
                .origins(List.of(cluster.origin(source, node.ref())))
                .build();
    }

    /** Says that the cluster's sums are too low, where some nodes have GPU figures and others lack the same ones. */
    public static Optional<Message> uncounted(List<Node> nodes) {
        long noTotal =
                nodes.stream().filter(node -> node.gpus().total() == null).count();
        long noUse = nodes.stream().filter(node -> node.gpus().used() == null).count();
        long left = noUse < nodes.size() ? noUse : noTotal < nodes.size() ? noTotal : 0;
        return left == 0 ? Optional.empty() : Optional.of(Message.of("kubernetes.uncountedCards", left));
    }

    private NodeBuilder row(String source) {
        double cpus = pods.stream().mapToDouble(PodRecord::requestedCpus).sum();
        long bytes = (long) pods.stream().mapToDouble(PodRecord::requestedBytes).sum();
        Pool cores = pool((long) Math.ceil(node.allocatable().cpus()), 0, (long) Math.ceil(cpus - NOISE));
        long memory = (long) node.allocatable().memoryBytes();
        String status = switch (node.ready()) {
            case "True" -> "Ready";
            case "False" -> "NotReady";
            default -> "Unknown";
        };
        return Node.named(ParticipantRef.direct(source), node.ref().name())
                .state(state(cores))
                .rawState(status + (node.cordoned() ? ",SchedulingDisabled" : ""))
                .reason(node.trouble())
                .since(node.since())
                .cpus(cores)
                .gpus(gpuPool())
                .gpuModel(
                        node.gpuModel() == null && !devices.isEmpty()
                                ? devices.get(0).model()
                                : node.gpuModel())
                .memory(memory == 0 ? null : new Space(memory, seesAllPods ? Math.max(0, memory - bytes) : null, true))
                .system(node.system())
                .architecture(node.architecture())
                .cards(gpus.capacity().hasGpus() || !devices.isEmpty() ? allocation() : null);
    }

    private Pool gpuPool() {
        if (!devices.isEmpty() && !gpus.capacity().hasGpus()) {
            long offered = devices.stream().map(DeviceRecord::card).distinct().count();
            return pool(offered, 0, claims.readable() ? claimedCards() : null);
        }
        Long cards = gpus.cards();
        if (cards == null) {
            return Pool.UNKNOWN;
        }
        if (gpus.capacity().hasGpus()) {
            return pool(cards, gpus.unhealthy(), cardsInUse(cards.doubleValue()));
        }
        // No resource counts this node's cards: its device plugin is down, or its claims cannot be read.
        if (cards > 0) {
            return new Pool(cards, null, null);
        }
        boolean mayHaveCards = !holders.isEmpty()
                || pods.stream()
                        .anyMatch(pod ->
                                claims.mayBeGpus(pod.namespace(), pod.limits().claims()));
        return mayHaveCards ? Pool.UNKNOWN : pool(0, 0, 0L);
    }

    /**
     * A card is in use once any pod has a share of it. Kubernetes does not say which card a slice is on, so the slices
     * may be packed together or spread out. The count is unknown unless both would give the same.
     */
    private @Nullable Long cardsInUse(double cards) {
        Set<String> known = new HashSet<>();
        double whole = (double) claimedCards();
        double fractions = 0;
        double unlocated = 0;
        for (PodRecord pod : holders) {
            List<String> indices = gpus.indices(pod);
            Amounts limits = pod.limits();
            double own = gpus.wholeCards(pod);
            known.addAll(indices);
            whole += own;
            fractions += gpus.sharedCards(pod);
            if (indices.isEmpty()) {
                unlocated += limits.gpus() - own + limits.shares() + (limits.gpuMemoryGiB() > 0 ? 1 : 0);
            }
        }
        double packed = Math.max(known.size(), Math.ceil(fractions - NOISE));
        double spread = Math.max(packed, Math.min(cards - gpus.whole(), known.size() + unlocated));
        long least = (long) Math.min(cards, whole + packed);
        return least == (long) Math.min(cards, whole + spread) ? least : null;
    }

    private long claimedCards() {
        return devices.stream()
                .filter(claims::inUse)
                .map(DeviceRecord::card)
                .distinct()
                .count();
    }

    private NodeCards allocation() {
        double memory = gpus.capacity().gpuMemoryGiB();
        double held = holders.stream()
                .mapToDouble(pod -> gpus.wholeCards(pod) + gpus.sharedCards(pod) + claims.partOf(pod))
                .sum();
        double heldMemory =
                holders.stream().mapToDouble(pod -> pod.limits().gpuMemoryGiB()).sum();
        return new NodeCards(
                gpus.shared() || devices.stream().anyMatch(device -> device.profile() != null),
                seesAllPods && gpus.cards() != null ? gpus.rounded(held) : null,
                gpus.unhealthy(),
                memory > 0 ? memory : null,
                memory > 0 && seesAllPods ? heldMemory : null,
                holders.stream().map(this::holder).toList());
    }

    private NodeCards.Holder holder(PodRecord pod) {
        List<String> claimed =
                claims.heldBy(pod).stream().map(DeviceRecord::card).distinct().toList();
        return new NodeCards.Holder(
                pod.id(),
                gpus.heldBy(pod) + gpus.rounded(claims.partOf(pod)),
                pod.limits().gpuMemoryGiB(),
                pod.limits().gpuCorePercent(),
                claimed.isEmpty() ? gpus.indices(pod) : places(claimed),
                claimed);
    }

    /** Claimed cards are numbered in the order in which their driver lists them. */
    private List<String> places(List<String> claimed) {
        List<String> offered =
                devices.stream().map(DeviceRecord::card).distinct().toList();
        return claimed.stream()
                .map(offered::indexOf)
                .filter(place -> place >= 0)
                .map(String::valueOf)
                .toList();
    }

    private Pool pool(long total, long unhealthy, @Nullable Long used) {
        boolean open = node.ready().equals("True") && !node.cordoned();
        return used == null || !seesAllPods
                ? new Pool(total, null, null)
                : Pool.of(total, Math.min(used, total), open ? Math.max(0, total - unhealthy - used) : 0);
    }

    private NodeState state(Pool cores) {
        if (!node.ready().equals("True")) {
            return node.ready().equals("False") ? NodeState.DOWN : NodeState.UNAVAILABLE;
        }
        if (node.cordoned()) {
            return pods.isEmpty() && seesAllPods ? NodeState.DRAINED : NodeState.DRAINING;
        }
        if (!seesAllPods) {
            return NodeState.UNKNOWN;
        }
        double taken = holders.stream().mapToDouble(pod -> units(pod.limits())).sum();
        boolean full = Objects.equals(cores.free(), 0L)
                || (!devices.isEmpty() && devices.stream().allMatch(claims::inUse))
                || (units(gpus.capacity()) > 0
                        && gpus.capacity().gpuMemoryGiB() == 0
                        && taken >= units(node.allocatable()));
        return pods.isEmpty() ? NodeState.IDLE : full ? NodeState.ALLOCATED : NodeState.MIXED;
    }

    /** Cards and shares together, as the scheduler hands them out. */
    private static double units(Amounts amounts) {
        return amounts.gpus() + amounts.shares();
    }
}
