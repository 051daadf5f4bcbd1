package dev.pcmconsole.services.kubernetes.rows;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.QueueKind;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The cluster's own rows and pods, as of its latest round. A row that reaches the source may be a coordinator's task
 * for the same workload, which lists no pods. It does no I/O and takes no lock.
 */
public final class LatestRows {
    private final ClusterRows cluster;
    private volatile Report latest = Report.at(Instant.EPOCH).build();

    public LatestRows(ClusterRows cluster) {
        this.cluster = cluster;
    }

    /** Returns the report. */
    public Report keep(Report report) {
        latest = report;
        return report;
    }

    /** The source's own row for an origin, else the one that is given. */
    public Row own(Row row, Origin origin) {
        return row instanceof Task task && task.pods().isEmpty()
                ? find(latest.serving(), origin).map(Row.class::cast).orElse(row)
                : row;
    }

    /** The pods of a task or a serving job that have not ended, those in trouble first. */
    public List<PodRecord> livePods(Row row, Origin origin) {
        Row own = own(row, origin);
        Set<String> ids = new HashSet<>(
                own instanceof ServingJob job ? job.pods() : own instanceof Task task ? task.pods() : List.of());
        if (ids.isEmpty()) {
            return List.of();
        }
        return cluster.podsOf(Ref.of(origin)).stream()
                .filter(pod -> ids.contains(pod.id()))
                .filter(pod ->
                        !pod.deleting() && (pod.occupiesNode() || pod.phase().equals("Pending")))
                .sorted(Comparator.comparing(PodRecord::ready).thenComparing(PodRecord::name, Names::compare))
                .toList();
    }

    /** Whether the task stands in one of Kueue's queues. */
    public boolean inKueue(Origin origin) {
        Report report = latest;
        return find(report.tasks(), origin)
                .filter(task -> report.queues().stream()
                        .anyMatch(queue ->
                                queue.kind() == QueueKind.KUEUE && queue.name().equals(task.queue())))
                .isPresent();
    }

    private static <R extends Row> Optional<R> find(List<R> rows, Origin origin) {
        return rows.stream()
                .filter(row -> row.origins().get(0).ref().equals(origin.ref()))
                .findFirst();
    }
}
