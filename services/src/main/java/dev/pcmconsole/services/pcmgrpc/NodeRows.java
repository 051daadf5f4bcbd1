package dev.pcmconsole.services.pcmgrpc;

import static dev.pcmconsole.services.pcm.WireValues.joined;
import static dev.pcmconsole.services.pcm.WireValues.text;

import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeBuilder;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Space;
import dev.pcmconsole.services.pcm.WireValues;
import dev.pcmconsole.services.pcmwire.NodeAvailInfo;
import dev.pcmconsole.services.pcmwire.NodePhyInfo;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins a participant's registered nodes with their reported figures, by name. */
final class NodeRows {
    private NodeRows() {}

    static List<Node> of(Site site, Findings findings) {
        String nameless = "nodeName = \"\", participant = " + site.ref().name();
        Map<String, NodePhyInfo> registered = WireValues.byName(
                site.registered().getNodeInfoList(),
                NodePhyInfo::getNodeName,
                () -> findings.skipped("nodeInfo", nameless));
        Map<String, NodeAvailInfo> figures = WireValues.byName(
                site.nodeFigures(), NodeAvailInfo::getNodeName, () -> findings.skipped("nodeAvailInfo", nameless));
        double wholeShare = figures.values().stream().anyMatch(node -> isPercentage(node.getCpuUsable())) ? 100 : 1;
        Map<String, List<String>> queuesOfHost = QueueRows.byHost(site);

        return Stream.concat(registered.keySet().stream(), figures.keySet().stream())
                .distinct()
                .map(name -> {
                    NodePhyInfo facts = registered.getOrDefault(name, NodePhyInfo.getDefaultInstance());
                    NodeBuilder node = Node.named(site.ref(), name)
                            .system(joined(facts.getOsName(), facts.getOsVersion()))
                            .architecture(text(facts.getArchType()))
                            .processor(joined(facts.getArchName(), facts.getArchFreq()))
                            .queues(queuesOfHost.getOrDefault(name, List.of()))
                            .origins(Site.part(site.capacityOrigin(), name));
                    NodeAvailInfo reported = figures.get(name);
                    if (reported != null) {
                        addFigures(node, reported, wholeShare, site.state());
                    }
                    return node.build();
                })
                .toList();
    }

    /** A participant sends its free shares either from 0 to 1 or in percent. Any value above 1 shows that it is percent. */
    private static boolean isPercentage(double share) {
        return share > 1 && share <= 100;
    }

    private static void addFigures(NodeBuilder node, NodeAvailInfo figures, double wholeShare, ParticipantState site) {
        long cores = figures.getCpuTotal();
        double share = figures.getCpuUsable() / wholeShare;
        Pool cpus = cores > 0
                ? WireValues.pool(cores, share >= 0 && share <= 1 ? Math.round(cores * share) : null)
                : Pool.UNKNOWN;
        // A node that reports cores but no cards has no cards. For one that reports neither, the cards are unknown.
        Pool gpus = figures.getGpuTotal() > 0 || (figures.getGpuTotal() == 0 && cores > 0)
                ? WireValues.pool(figures.getGpuTotal(), figures.getGpuAvail())
                : Pool.UNKNOWN;
        NodeState state = site == ParticipantState.OFFLINE ? NodeState.UNKNOWN : stateOf(cpus, gpus);
        node.cpus(cpus)
                .gpus(gpus)
                .memory(space(figures.getMemTotal(), figures.getMemAvail()))
                .disk(space(figures.getDiskTotal(), figures.getDiskAvail()))
                .state(state)
                .stateInferred(state != NodeState.UNKNOWN);
    }

    private static NodeState stateOf(Pool cpus, Pool gpus) {
        Long free = cpus.free();
        if (free == null) {
            return NodeState.UNKNOWN;
        }
        if (free == 0) {
            return NodeState.ALLOCATED;
        }
        return free.equals(cpus.total()) && Objects.equals(gpus.free(), gpus.total())
                ? NodeState.IDLE
                : NodeState.MIXED;
    }

    private static @Nullable Space space(long total, long free) {
        return total > 0 ? new Space(total, free >= 0 && free <= total ? free : null, false) : null;
    }
}
