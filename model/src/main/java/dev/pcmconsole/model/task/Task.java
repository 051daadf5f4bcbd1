package dev.pcmconsole.model.task;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job on any kind of cluster.
 *
 * @param id the scheduler's job id if there is one, else the source's own
 * @param jobId the scheduler's job id, on which two reports of one job merge
 * @param coordinatorId the coordinator's task id
 * @param arrayId the place in a job array, as {@code 8_0}, or {@code 8_[2-9%2]} for the waiting rest
 * @param tenant as the source names it; the merge applies aliases, and infers a missing one
 * @param gone it left the scheduler's list unfinished, so its outcome is unknown
 * @param count tasks in a waiting array, else 1; with {@code countAtLeast}, a lower bound
 * @param pods on Kubernetes, each as a card names its owner: {@code namespace/pod}
 * @param parts a coordinator's sub-tasks; with several clusters among them, the task has no one participant
 * @param gpuLoad mean load of its measured cards in percent, set by the merge
 * @param gpuLoadInferred only the names of their pods tie those cards to it
 * @param gpuModel the model of card that it asked for, in the scheduler's word; several are separated by commas
 * @param sharesGpu it asked for a part of a card, such as a Slurm shard, which {@code gpus} does not count
 * @param elapsedFrom while its time runs, the moment to count it from: the start, moved later by any time spent
 *     suspended. A source gives this in place of {@code elapsedSeconds}, which the merge then derives
 * @param priority of a waiting task: the scheduler's own figure, by which the highest is tried first
 * @param reservation the name of the reservation that it asked to run in
 * @param gpusHeld on Kubernetes, the cards that its pods hold now, while {@code gpus} is what it wants
 * @param podReport null unless it is read from Kubernetes
 * @param measured what accounting says that it used; null if that was not read
 * @param archived it comes from accounting or the history, and its id may be another task's by now
 */
@Buildable
public record Task(
        String key,
        String id,
        @Nullable String jobId,
        @Nullable String coordinatorId,
        @Nullable String arrayId,
        String name,
        TaskKind kind,
        @Nullable ParticipantRef participant,
        @Nullable String tenant,
        boolean tenantInferred,
        @Nullable String user,
        @Nullable String queue,
        TaskState state,
        @Nullable String rawState,
        @Nullable String reason,
        boolean held,
        boolean gone,
        @Nullable Long exitCode,
        @Nullable Long exitSignal,
        @Nullable Instant submitted,
        @Nullable Instant started,
        @Nullable Instant ended,
        @Nullable Instant expectedStart,
        @Nullable Long elapsedSeconds,
        @Nullable Instant elapsedFrom,
        @Nullable Limit wallSeconds,
        @Nullable Long nodes,
        @Nullable Long cpus,
        @Nullable Long gpus,
        @Nullable String gpuModel,
        boolean sharesGpu,
        @Nullable Long memoryBytes,
        long count,
        boolean countAtLeast,
        List<String> hosts,
        List<GpuSlot> gpuSlots,
        List<String> pods,
        @Nullable Double gpuLoad,
        boolean gpuLoadInferred,
        TaskSpec spec,
        List<SubTask> parts,
        List<Origin> origins,
        @Nullable String qos,
        @Nullable Long priority,
        @Nullable String reservation,
        @Nullable Blocker blockedBy,
        @Nullable Long gpusHeld,
        @Nullable PodReport podReport,
        @Nullable MeasuredUse measured,
        boolean archived)
        implements Row {

    /** The constructor of release 0.1.0. New code uses the builder. */
    public Task(
            String key,
            String id,
            @Nullable String jobId,
            @Nullable String coordinatorId,
            @Nullable String arrayId,
            String name,
            TaskKind kind,
            @Nullable ParticipantRef participant,
            @Nullable String tenant,
            boolean tenantInferred,
            @Nullable String user,
            @Nullable String queue,
            TaskState state,
            @Nullable String rawState,
            @Nullable String reason,
            boolean held,
            boolean gone,
            @Nullable Long exitCode,
            @Nullable Long exitSignal,
            @Nullable Instant submitted,
            @Nullable Instant started,
            @Nullable Instant ended,
            @Nullable Instant expectedStart,
            @Nullable Long elapsedSeconds,
            @Nullable Limit wallSeconds,
            @Nullable Long nodes,
            @Nullable Long cpus,
            @Nullable Long gpus,
            @Nullable Long memoryBytes,
            long count,
            boolean countAtLeast,
            List<String> hosts,
            List<GpuSlot> gpuSlots,
            List<String> pods,
            @Nullable Double gpuLoad,
            boolean gpuLoadInferred,
            TaskSpec spec,
            List<SubTask> parts,
            List<Origin> origins) {
        this(
                key,
                id,
                jobId,
                coordinatorId,
                arrayId,
                name,
                kind,
                participant,
                tenant,
                tenantInferred,
                user,
                queue,
                state,
                rawState,
                reason,
                held,
                gone,
                exitCode,
                exitSignal,
                submitted,
                started,
                ended,
                expectedStart,
                elapsedSeconds,
                null,
                wallSeconds,
                nodes,
                cpus,
                gpus,
                null,
                false,
                memoryBytes,
                count,
                countAtLeast,
                hosts,
                gpuSlots,
                pods,
                gpuLoad,
                gpuLoadInferred,
                spec,
                parts,
                origins,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                false);
    }

    public static TaskBuilder of(String key, String id, String name, TaskKind kind) {
        return TaskBuilder.builder()
                .key(key)
                .id(id)
                .name(name)
                .kind(kind)
                .state(TaskState.UNKNOWN)
                .count(1)
                .spec(TaskSpec.NONE);
    }

    @Override
    public String label() {
        // On Kubernetes the id is a uid, which tells a person nothing.
        return podReport == null
                ? name + " (" + (arrayId == null ? id : arrayId) + ")"
                : spec.namespace() + "/" + name + " (" + spec.workloadKind() + ")";
    }

    @Override
    public boolean isOn(String participantKey) {
        return participant == null
                ? parts.stream().anyMatch(part -> part.participant().key().equals(participantKey))
                : participant.key().equals(participantKey);
    }

    /** A pending job may wait in several queues at once. */
    public List<String> queues() {
        if (queue == null) {
            return List.of();
        }
        return queue.indexOf(',') < 0 ? List.of(queue) : List.of(queue.split(","));
    }

    /** Whether it occupies its cores and cards now. On Kubernetes its pods decide that, whatever its state. */
    public boolean holdsResources() {
        return state == TaskState.RUNNING || (podReport == null ? state == TaskState.SUSPENDED : podReport.cards() > 0);
    }

    /** The whole cards that it has while it {@linkplain #holdsResources holds resources}; null if they cannot be counted. */
    public @Nullable Long gpusInUse() {
        return gpusHeld == null ? gpus : sharesGpu && gpusHeld == 0 ? null : gpusHeld;
    }

    /** Whether it has ended, and yet has pods with cards that nothing is stopping. */
    public boolean endedHoldingGpus() {
        return state.finished()
                && podReport != null
                && podReport.instances().stream()
                        .anyMatch(pod -> pod.gpus() > 0 && !pod.status().equals("Terminating"));
    }

    /** Whether it runs with fewer pods than it should have, as a Ray cluster can. */
    public boolean degraded() {
        return state == TaskState.RUNNING && podReport != null && "Degraded".equals(rawState);
    }

    /** Whether it is a CronJob between two runs. */
    public boolean betweenRuns() {
        return state == TaskState.PENDING && podReport != null && "Idle".equals(rawState);
    }

    /** How long it had run at that moment, which must be one when its source's report still held. */
    public @Nullable Long elapsedAt(Instant time) {
        return elapsedFrom == null
                ? elapsedSeconds
                : Long.valueOf(Math.max(0, Duration.between(elapsedFrom, time).toSeconds()));
    }

    /** The share of its cores' time that it computed, as {@code seff} gives it. */
    public @Nullable Double cpuEfficiencyPercent() {
        Double seconds = measured == null ? null : measured.cpuSeconds();
        return seconds == null || cpus == null || elapsedSeconds == null || cpus == 0 || elapsedSeconds == 0
                ? null
                : 100 * seconds / cpus / elapsedSeconds;
    }

    /** The share of its memory that it needed at most, as {@code seff} gives it. */
    public @Nullable Double memoryEfficiencyPercent() {
        Long peak = measured == null ? null : measured.peakMemoryBytes();
        return peak == null || memoryBytes == null || memoryBytes == 0 ? null : 100.0 * peak / memoryBytes;
    }
}
