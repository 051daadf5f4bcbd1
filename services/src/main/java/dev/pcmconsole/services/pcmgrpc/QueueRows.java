package dev.pcmconsole.services.pcmgrpc;

import static dev.pcmconsole.services.pcm.WireValues.count;
import static dev.pcmconsole.services.pcm.WireValues.limit;
import static dev.pcmconsole.services.pcm.WireValues.pool;
import static dev.pcmconsole.services.pcm.WireValues.text;

import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueKind;
import dev.pcmconsole.model.site.QueueLimitsBuilder;
import dev.pcmconsole.services.pcm.WireTimes;
import dev.pcmconsole.services.pcm.WireValues;
import dev.pcmconsole.services.pcmwire.QueuePhyInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes the rows of a participant's queues, whose figures all arrive as free text. */
final class QueueRows {
    private static final Pattern COMMA_OUTSIDE_BRACKETS = Pattern.compile(",(?![^\\[\\]]{0,1000}])");

    private QueueRows() {}

    static List<Queue> of(Site site, Findings findings) {
        String nameless = "queueName = \"\", participant = " + site.ref().name();
        return WireValues.byName(
                        site.registered().getQueueInfoList(),
                        QueueRows::nameOf,
                        () -> findings.skipped("queueInfo", nameless))
                .entrySet()
                .stream()
                .map(named -> row(site, named.getKey(), named.getValue()))
                .toList();
    }

    /** Three fields are described as the queue's name. */
    static String nameOf(QueuePhyInfo queue) {
        return Stream.of(queue.getQueueName(), queue.getText(), queue.getQueueId())
                .filter(name -> !name.isBlank())
                .findFirst()
                .orElse("");
    }

    /** The names of the queues that admit each host. */
    static Map<String, List<String>> byHost(Site site) {
        Map<String, List<String>> queues = new HashMap<>();
        WireValues.byName(site.registered().getQueueInfoList(), QueueRows::nameOf, () -> {})
                .forEach((name, queue) -> hosts(queue)
                        .forEach(host -> queues.computeIfAbsent(host, absent -> new ArrayList<>())
                                .add(name)));
        return queues;
    }

    private static Queue row(Site site, String name, QueuePhyInfo queue) {
        String description = text(queue.getText());
        return Queue.named(site.ref(), name)
                .kind(QueueKind.COORDINATOR)
                .description(name.equals(description) ? null : description)
                .nodes(pool(count(queue.getQueNodes()), count(queue.getQueFreeNodes())))
                .cpus(pool(count(queue.getQueNcpus()), count(queue.getQueFreeNcpus())))
                .gpus(pool(count(queue.getQueMaxNgpus()), null))
                .dcus(count(queue.getQueMaxNdcus()))
                .limits(QueueLimitsBuilder.builder()
                        .wallSeconds(WireTimes.wallTime(queue.getQueMaxWalltime()))
                        .minNodes(count(queue.getQueMinNodect()))
                        .maxNodes(limit(queue.getQueMaxNodect()))
                        .minCpus(count(queue.getQueMinNcpus()))
                        .maxCpusPerUser(limit(queue.getQueMaxNcpus()))
                        .maxCpusPerNode(limit(queue.getQueMaxPpn()))
                        .maxGpusPerJob(limit(queue.getQueMaxGpuPN()))
                        .maxDcusPerJob(limit(queue.getQueMaxDcuPN()))
                        .build())
                .chargeRate(text(queue.getQueChargeRate()))
                .hosts(hosts(queue))
                .origins(Site.part(site.origin(), name))
                .build();
    }

    private static List<String> hosts(QueuePhyInfo queue) {
        return COMMA_OUTSIDE_BRACKETS
                .splitAsStream(queue.getAclHosts())
                .map(String::strip)
                .filter(host -> !host.isEmpty())
                .distinct()
                .toList();
    }
}
