package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Inventory;
import dev.pcmconsole.services.hostlist.Hostlist;
import dev.pcmconsole.services.pcmwire.NodePhyInfo;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.pcmwire.QueuePhyInfo;
import dev.pcmconsole.services.source.SourceException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts nodes and queues into a participant's record. One that is there keeps its id, and all that is not stated. */
final class InventoryEditor {
    private static final int MOST_NODES = 10_000;

    private InventoryEditor() {}

    static void apply(ParticipantPhyReq.Builder record, Inventory inventory) throws SourceException {
        Map<String, NodePhyInfo.Builder> nodes = new HashMap<>();
        record.getNodeInfoBuilderList().forEach(node -> nodes.putIfAbsent(node.getNodeName(), node));
        int stated = 0;
        for (Map.Entry<String, Map<Inventory.NodeFact, String>> line :
                inventory.nodes().entrySet()) {
            for (String name : expand(line.getKey(), MOST_NODES - stated)) {
                NodePhyInfo.Builder node = nodes.computeIfAbsent(
                        name, any -> record.addNodeInfoBuilder().setNodeName(name));
                line.getValue().forEach((fact, value) -> set(node, fact, value));
                stated++;
            }
        }
        for (Map.Entry<String, Map<Inventory.QueueFact, String>> line :
                inventory.queues().entrySet()) {
            QueuePhyInfo.Builder queue = record.getQueueInfoBuilderList().stream()
                    .filter(any -> QueueRows.nameOf(any.build()).equals(line.getKey()))
                    .findFirst()
                    .orElseGet(() -> record.addQueueInfoBuilder()
                            .setQueueId(line.getKey())
                            .setText(line.getKey()))
                    .setQueueName(line.getKey());
            for (Map.Entry<Inventory.QueueFact, String> fact : line.getValue().entrySet()) {
                set(queue, fact.getKey(), fact.getValue());
            }
        }
    }

    private static List<String> expand(String hostlist, int most) throws SourceException {
        List<String> names = Hostlist.expand(hostlist, most + 1);
        if (names.isEmpty() || names.size() > most) {
            throw SourceException.error(Message.of("federation.badHosts", hostlist, MOST_NODES));
        }
        return names;
    }

    private static void set(NodePhyInfo.Builder node, Inventory.NodeFact fact, String value) {
        switch (fact) {
            case OS -> node.setOsName(value);
            case OS_VERSION -> node.setOsVersion(value);
            case ARCHITECTURE -> node.setArchType(value);
            case PROCESSOR -> node.setArchName(value);
            case FREQUENCY -> node.setArchFreq(value);
        }
    }

    private static void set(QueuePhyInfo.Builder queue, Inventory.QueueFact fact, String value) throws SourceException {
        switch (fact) {
            case DESCRIPTION -> queue.setText(value);
            // The field is a list of plain names.
            case HOSTS -> queue.setAclHosts(String.join(",", expand(value, MOST_NODES)));
            case NODES -> queue.setQueNodes(value);
            case FREE_NODES -> queue.setQueFreeNodes(value);
            case CPUS -> queue.setQueNcpus(value);
            case FREE_CPUS -> queue.setQueFreeNcpus(value);
            case GPUS -> queue.setQueMaxNgpus(value);
            case DCUS -> queue.setQueMaxNdcus(value);
            case MIN_NODES -> queue.setQueMinNodect(value);
            case MAX_NODES -> queue.setQueMaxNodect(value);
            case MIN_CPUS -> queue.setQueMinNcpus(value);
            case MAX_CPUS_PER_USER -> queue.setQueMaxNcpus(value);
            case MAX_CPUS_PER_NODE -> queue.setQueMaxPpn(value);
            case MAX_GPUS_PER_JOB -> queue.setQueMaxGpuPN(value);
            case MAX_DCUS_PER_JOB -> queue.setQueMaxDcuPN(value);
            case WALL_TIME -> queue.setQueMaxWalltime(value);
            case RATE -> queue.setQueChargeRate(value);
        }
    }
}
