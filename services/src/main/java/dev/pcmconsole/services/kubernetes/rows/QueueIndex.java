package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.serving.Warning;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.objects.KueueRecord;
import dev.pcmconsole.services.kubernetes.objects.Progress;
import dev.pcmconsole.services.kubernetes.objects.QueueEntry;
import dev.pcmconsole.services.kubernetes.objects.VolcanoQueueRecord;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a workload's queue, and says whether its turn will come. */
final class QueueIndex {
    private final Map<Ref, String> clusterQueues = new HashMap<>();
    private final Map<String, KueueRecord> kueues = new HashMap<>();
    private final Map<String, VolcanoQueueRecord> volcanos = new HashMap<>();
    private final Events events;
    private final Set<ApiKind> unread;

    QueueIndex(Snapshot cluster, Events events) {
        this.events = events;
        unread = cluster.unread();
        for (KueueRecord.Local local : cluster.localQueues()) {
            clusterQueues.put(
                    local.ref().beside(ApiKind.LOCAL_QUEUE, local.ref().name()), local.clusterQueue());
        }
        cluster.kueues().stream()
                .filter(queue -> queue.ref().kind() == ApiKind.CLUSTER_QUEUE)
                .forEach(queue -> kueues.put(queue.ref().name(), queue));
        cluster.volcanoQueues().forEach(queue -> volcanos.put(queue.ref().name(), queue));
    }

    /** The name of the row of a queue of Volcano, which must differ from that of a queue of Kueue. */
    String volcanoName(String name) {
        return kueues.containsKey(name) ? name + " (volcano)" : name;
    }

    Queueing of(Tree tree, @Nullable Workload head) {
        // Of several entries the one that is furthest from running decides, and of two equal ones Kueue's.
        QueueEntry entry = tree.entries.isEmpty()
                ? null
                : Collections.min(
                        tree.entries,
                        Comparator.comparing(QueueEntry::stage).thenComparing(each -> each.localQueue() == null));
        if (entry == null) {
            String named = head == null ? null : head.queue();
            return head == null || named == null ? Queueing.NONE : unseen(head, named);
        }
        return entry.ref().kind() == ApiKind.POD_GROUP ? inVolcano(entry) : inKueue(entry);
    }

    /** Work that names a queue, and has no entry there that can be read. */
    private Queueing unseen(Workload head, String named) {
        if (head.ref().kind() == ApiKind.VOLCANO_JOB) {
            return new Queueing(volcanoName(named), null, null, null, null);
        }
        // Kueue holds a job by suspending it, so one that names a queue is most likely waiting in it.
        boolean waits = head.progress().phase() == Progress.Phase.SUSPENDED
                && unread.contains(ApiKind.KUEUE_WORKLOAD)
                && head.ref().kind() != ApiKind.CRON_JOB
                && head.ref().kind() != ApiKind.NOTEBOOK;
        return new Queueing(
                clusterQueues.get(head.ref().beside(ApiKind.LOCAL_QUEUE, named)),
                waits ? QueueEntry.Stage.WAITING : null,
                null,
                null,
                null);
    }

    private Queueing inKueue(QueueEntry entry) {
        String local = requireNonNullElse(entry.localQueue(), "");
        String queue = entry.queue() == null
                ? clusterQueues.get(entry.ref().beside(ApiKind.LOCAL_QUEUE, local))
                : entry.queue();
        String name = requireNonNullElse(queue, local);
        String words = requireNonNullElse(entry.reason(), "");
        KueueRecord record = kueues.get(name);
        Blocker blocker = null;
        if (entry.stage() == QueueEntry.Stage.CHECKING) {
            blocker = passing("kubernetes.wait.checks", name);
        } else if (entry.stage() == QueueEntry.Stage.WAITING) {
            if (entry.tooLarge()) {
                blocker = lasting("kubernetes.wait.tooLarge", name);
            } else if (words.contains("doesn't exist")) {
                blocker = lasting("kubernetes.wait.noQueue", name);
            } else if (words.contains("namespace doesn't match")) {
                blocker = lasting("kubernetes.wait.notAdmitted", name);
            } else if (words.contains("is inactive")
                    || words.contains("is stopped")
                    || (queue != null && record != null && record.closed() != null)) {
                blocker = passing("kubernetes.wait.closed", name);
            } else if (entry.quotaInUse()) {
                blocker = passing("kubernetes.wait.turn", name);
            }
        }
        return new Queueing(queue, entry.stage(), entry.reason(), blocker, entry.priority());
    }

    private Queueing inVolcano(QueueEntry entry) {
        String name = requireNonNull(entry.queue());
        String reason = entry.reason();
        Blocker blocker = null;
        if (entry.stage() == QueueEntry.Stage.WAITING) {
            VolcanoQueueRecord queue = volcanos.get(name);
            Optional<String> full = events.about(
                            entry.ref().namespace(), "PodGroup/" + entry.ref().name())
                    .map(Warning::message)
                    .filter(message -> message.contains("quota insufficient"))
                    .findFirst();
            if (queue == null && !unread.contains(ApiKind.VOLCANO_QUEUE)) {
                blocker = lasting("kubernetes.wait.noQueue", name);
            } else if (queue != null
                    && queue.capability().namesCards()
                    && entry.leastCards() > queue.capability().gpus()) {
                blocker = lasting("kubernetes.wait.tooLarge", name);
            } else if (queue != null && queue.state() != null && !queue.state().equals("Open")) {
                blocker = passing("kubernetes.wait.closed", name);
            } else if (full.isPresent()) {
                blocker = passing("kubernetes.wait.turn", name);
            }
            // The condition says the same whatever the cause, so the event comes first.
            reason = full.map(words -> entry.reason() == null ? words : words + "; " + entry.reason())
                    .orElse(reason);
        }
        return new Queueing(volcanoName(name), entry.stage(), reason, blocker, null);
    }

    private static Blocker passing(String key, String queue) {
        return new Blocker(Message.of(key, queue), null, false);
    }

    private static Blocker lasting(String key, String queue) {
        return new Blocker(Message.of(key, queue), null, true);
    }
}
