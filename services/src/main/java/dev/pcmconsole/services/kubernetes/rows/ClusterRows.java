package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.ReportBuilder;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.objects.Owned;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import dev.pcmconsole.services.kubernetes.objects.WorkloadKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the rows of a cluster. A workload whose objects did not change keeps its row, so that a push costs little. */
public final class ClusterRows {
    private record Cached(JobObjects objects, Row row) {}

    private final String source;
    private volatile Map<Ref, Cached> byTop = Map.of();
    private double largestNode;

    public ClusterRows(String source) {
        this.source = source;
    }

    /** Adds the tasks, serving jobs, queues, nodes and tenants to a report. */
    public ReportBuilder addTo(ReportBuilder report, Snapshot cluster, Instant now) {
        Claims claims = new Claims(cluster);
        GpuCounts counts = new GpuCounts(cluster, claims);
        Events events = new Events(cluster.events());
        QueueIndex queues = new QueueIndex(cluster, events);
        JobIndex index = new JobIndex(cluster, counts, events, queues);
        boolean sameNodes = largestNode == counts.largestNode();
        largestNode = counts.largestNode();
        Map<Ref, Cached> before = byTop;
        Map<Ref, Cached> next = new HashMap<>(2 * before.size());
        List<Task> tasks = new ArrayList<>();
        List<ServingJob> serving = new ArrayList<>();
        Set<String> namespaces = new LinkedHashSet<>();
        for (Tree tree : Owners.of(cluster)) {
            if (!isListed(tree, counts)) {
                continue;
            }
            JobObjects objects = index.of(tree);
            Cached cached = before.get(tree.top.ref());
            if (cached == null || !sameNodes || !cached.objects.equals(objects)) {
                cached = new Cached(objects, row(tree, objects, cached, now));
            }
            next.put(tree.top.ref(), cached);
            namespaces.add(tree.top.ref().namespace());
            if (cached.row instanceof Task task) {
                tasks.add(task);
            } else {
                serving.add((ServingJob) cached.row);
            }
        }
        byTop = next;
        return report.tasks(tasks)
                .serving(serving)
                .queues(QueueRows.of(source, cluster, queues))
                .nodes(NodeRows.of(source, cluster, claims))
                .tenants(TenantRows.of(source, namespaces, cluster));
    }

    /** The highest workloads of a row of the latest round, and then its pods, the unready first. */
    public List<Ref> partsOf(Ref top) {
        Cached cached = byTop.get(top);
        return cached == null
                ? List.of()
                : Stream.<Owned>concat(
                                cached.objects.heads().stream(),
                                cached.objects.pods().stream().sorted(Comparator.comparing(PodRecord::ready)))
                        .map(Owned::ref)
                        .toList();
    }

    private static boolean isListed(Tree tree, GpuCounts counts) {
        Workload own = tree.own;
        return counts.asks(tree)
                || tree.arenaJob() != null
                || (own != null
                        && requireNonNull(WorkloadKind.of(own.ref().kind())).kubeflow());
    }

    private Row row(Tree tree, JobObjects objects, @Nullable Cached before, Instant now) {
        ServingType type = tree.servingType();
        return type == null
                ? new TaskRow(objects).build(source, tree.id(), largestNode)
                : ServingRow.of(
                        source,
                        tree,
                        type,
                        objects,
                        before != null && before.row instanceof ServingJob job ? job : null,
                        now);
    }
}
