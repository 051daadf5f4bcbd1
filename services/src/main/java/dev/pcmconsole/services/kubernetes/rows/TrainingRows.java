package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskSpecBuilder;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import dev.pcmconsole.services.kubernetes.objects.TrainingRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes AI tasks of training jobs. */
public final class TrainingRows {
    private TrainingRows() {}

    public static List<Task> of(String source, Snapshot cluster) {
        Map<String, List<PodRecord>> pods = Groups.by(cluster.pods(), PodRecord::training);
        GpuCounts counts = new GpuCounts(cluster);
        return cluster.training().stream()
                .map(job -> task(source, cluster, counts, job, pods.getOrDefault(job.key(), List.of())))
                .toList();
    }

    private static Task task(
            String source, Snapshot cluster, GpuCounts counts, TrainingRecord job, List<PodRecord> pods) {
        Ref ref = job.ref();
        TaskState state = stateOf(job, pods);
        List<String> hosts = pods.stream()
                .map(PodRecord::node)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        Instant started = state == TaskState.PENDING ? null : job.started();
        Instant until = state.finished() ? job.ended() : null;
        String waitsFor = pods.stream()
                .map(PodRecord::trouble)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(job.reason());
        Double gpus = GpuCounts.wanted(job.total(), counts.getSlices(pods));
        return Task.of(source + "/" + ref.uid(), ref.uid(), ref.name(), TaskKind.AI)
                .participant(ParticipantRef.direct(source))
                .tenant(ref.namespace())
                .user(job.user())
                .state(state)
                .rawState(job.condition())
                .reason(state == TaskState.PENDING ? waitsFor : job.reason())
                .held("Suspended".equals(job.condition()))
                .submitted(job.created())
                .started(started)
                .elapsedFrom(state.finished() ? null : started)
                .ended(job.ended())
                .elapsedSeconds(
                        started == null || until == null
                                ? null
                                : Math.max(0, Duration.between(started, until).toSeconds()))
                .nodes(hosts.isEmpty() ? null : (long) hosts.size())
                .hosts(hosts)
                .cpus(positive(job.total().cpus()))
                .memoryBytes(positive(job.total().memoryBytes()))
                .gpus(gpus == null ? null : gpus.longValue())
                .gpuModel(job.gpuModel())
                .pods(pods.stream()
                        .sorted(Comparator.comparing((PodRecord pod) -> !pod.chief())
                                .thenComparing(PodRecord::name, Names::compare))
                        .map(PodRecord::id)
                        .toList())
                .spec(TaskSpecBuilder.builder()
                        .image(job.image())
                        .namespace(ref.namespace())
                        .workload(job.apiVersion() + " " + ref.kind().title())
                        .build())
                .origins(List.of(cluster.origin(source, ref)))
                .build();
    }

    /** A job does not run until all of its pods do. */
    private static TaskState stateOf(TrainingRecord job, List<PodRecord> pods) {
        String word = requireNonNullElse(job.condition(), "");
        if (word.equals("Succeeded") || word.equals("Failed")) {
            return word.equals("Failed") ? TaskState.FAILED : TaskState.SUCCEEDED;
        }
        // An MPIJob of v1alpha1 says Active, or nothing at all while its launcher runs.
        boolean launched = word.equals("Running")
                || word.equals("Active")
                || (word.isEmpty()
                        && job.ref().kind() == ApiKind.MPI_JOB
                        && pods.stream().anyMatch(PodRecord::chief));
        return launched && pods.stream().noneMatch(pod -> pod.phase().equals("Pending"))
                ? TaskState.RUNNING
                : TaskState.PENDING;
    }

    /** A pod with no limit may use any amount, which is not zero. */
    private static @Nullable Long positive(double amount) {
        return amount > 0 ? (long) Math.ceil(amount) : null;
    }
}
