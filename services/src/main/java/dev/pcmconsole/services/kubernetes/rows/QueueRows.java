package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueBuilder;
import dev.pcmconsole.model.site.QueueKind;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.objects.Amounts;
import dev.pcmconsole.services.kubernetes.objects.KueueRecord;
import dev.pcmconsole.services.kubernetes.objects.QueueEntry;
import dev.pcmconsole.services.kubernetes.objects.VolcanoQueueRecord;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Makes the rows of Kueue's ClusterQueues and of Volcano's queues. */
final class QueueRows {
    private final String source;
    private final Snapshot cluster;
    private final Map<KueueRecord.Flavored, Cohorts> cohorts = new HashMap<>();

    private QueueRows(String source, Snapshot cluster) {
        this.source = source;
        this.cluster = cluster;
    }

    static List<Queue> of(String source, Snapshot cluster, QueueIndex index) {
        QueueRows rows = new QueueRows(source, cluster);
        Map<String, List<QueueEntry>> groups =
                Groups.by(cluster.entries(), entry -> entry.ref().kind() == ApiKind.POD_GROUP ? entry.queue() : null);
        // A parent takes no work itself, and its use repeats that of its children.
        Set<String> parents = new HashSet<>(
                Groups.by(cluster.volcanoQueues(), VolcanoQueueRecord::parent).keySet());
        parents.add("root");
        return Stream.concat(
                        cluster.kueues().stream()
                                .filter(queue -> queue.ref().kind() == ApiKind.CLUSTER_QUEUE)
                                .map(rows::kueue),
                        cluster.volcanoQueues().stream()
                                .filter(queue -> !parents.contains(queue.ref().name()))
                                .map(queue -> rows.volcano(
                                        queue,
                                        index.volcanoName(queue.ref().name()),
                                        groups.getOrDefault(queue.ref().name(), List.of()))))
                .toList();
    }

    private Queue kueue(KueueRecord queue) {
        List<KueueRecord.Flavored> cards = queue.quota().keySet().stream()
                .filter(KueueRecord.Flavored::cards)
                .toList();
        List<KueueRecord.Flavored> cores = queue.quota().keySet().stream()
                .filter(key -> key.resource().equals("cpu"))
                .toList();
        return named(queue.ref(), queue.ref().name(), QueueKind.KUEUE)
                .state(requireNonNullElse(queue.closed(), "Active"))
                .open(queue.closed() == null)
                .description(queue.words())
                .gpus(pool(queue, cards))
                .cpus(cores.isEmpty() ? Pool.UNKNOWN : pool(queue, cores))
                .quotaGpus(
                        sum(cards, key -> requireNonNull(queue.quota().get(key)).nominal()))
                .borrowedGpus(
                        sum(cards, key -> requireNonNull(queue.quota().get(key)).borrowed()))
                .runningTasks(queue.admitted())
                .pendingTasks(queue.pending())
                .build();
    }

    private Pool pool(KueueRecord queue, List<KueueRecord.Flavored> resources) {
        return Pool.of(
                sum(resources, key -> cohortsOf(key).ceiling(queue)),
                sum(resources, key -> requireNonNull(queue.quota().get(key)).used()),
                sum(resources, key -> cohortsOf(key).free(queue)));
    }

    private Cohorts cohortsOf(KueueRecord.Flavored resource) {
        return cohorts.computeIfAbsent(resource, key -> new Cohorts(cluster.kueues(), key));
    }

    /** Its groups are counted here, since Volcano no longer writes the counts into the queue. */
    private Queue volcano(VolcanoQueueRecord queue, String name, List<QueueEntry> groups) {
        Amounts most = queue.capability();
        long used = (long) queue.allocated().gpus();
        Long quota = queue.deserved().namesCards()
                ? Long.valueOf((long) queue.deserved().gpus())
                : null;
        return named(queue.ref(), name, QueueKind.VOLCANO)
                .state(queue.state())
                .open(queue.state() == null ? null : queue.state().equals("Open"))
                .gpus(limited(most.namesCards(), most.gpus(), used))
                .cpus(limited(
                        most.cpus() > 0,
                        most.cpus(),
                        Math.round(queue.allocated().cpus())))
                .quotaGpus(quota)
                .borrowedGpus(quota == null ? null : Math.max(0, used - quota))
                .runningTasks(groups.stream()
                        .filter(group -> group.stage() == QueueEntry.Stage.ADMITTED)
                        .count())
                .pendingTasks(groups.stream().filter(QueueEntry::waits).count())
                .tasksUnknown(cluster.unread().contains(ApiKind.POD_GROUP) || !cluster.wholeCluster())
                .build();
    }

    private QueueBuilder named(Ref queue, String name, QueueKind kind) {
        return Queue.named(ParticipantRef.direct(source), name)
                .kind(kind)
                .origins(List.of(cluster.origin(source, queue)));
    }

    private static Pool limited(boolean hasLimit, double limit, long used) {
        return hasLimit ? Pool.of((long) limit, used, Math.max(0, (long) limit - used)) : new Pool(null, used, null);
    }

    private static long sum(List<KueueRecord.Flavored> resources, ToDoubleFunction<KueueRecord.Flavored> amount) {
        return Math.round(resources.stream().mapToDouble(amount).sum());
    }
}
