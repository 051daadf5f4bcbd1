package dev.pcmconsole.services.demo.world;

import dev.pcmconsole.services.demo.plan.Faculty;
import dev.pcmconsole.services.demo.plan.Node;
import dev.pcmconsole.services.demo.plan.SitePlan;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job at one moment. Times are Unix seconds, and 0 until they happen. */
public record Job(
        long id,
        JobSpec spec,
        PlannedRun plannedRun,
        JobState state,
        boolean held,
        long submitted,
        long eligible,
        long started,
        long ended,
        List<Slot> slots,
        @Nullable ArrayPart array) {
    /** Ids from this one on belong to jobs that stand for the pods of Kubernetes workloads. */
    static final long FIRST_POD = 1L << 40;

    private static final List<String> OWN_REASONS = List.of("Dependency", "QOSMaxJobsPerUserLimit", "BeginTime");

    /** The job's share of one node. Bit n of {@code cards} stands for card n. */
    public record Slot(Node node, int cards) {}

    static Job pending(long id, JobSpec spec, PlannedRun plannedRun, long submitted, int delay) {
        return new Job(
                id, spec, plannedRun, JobState.PENDING, false, submitted, submitted + delay, 0, 0, List.of(), null);
    }

    public long elapsed(long now) {
        return started == 0 ? 0 : (state.finished() ? ended : now) - started;
    }

    public String outputPath() {
        return spec.outputPattern()
                .replace("%j", Long.toString(id))
                .replace("%A", Long.toString(array == null ? id : array.arrayId()))
                .replace(
                        "%a",
                        Integer.toString(array == null ? 0 : array.indexes().get(0)))
                .replace("%u", spec.user())
                .replace("%x", spec.name());
    }

    /** The name of its pod on one of its nodes. A job that stands for a Kubernetes pod has that pod's name. */
    public String podName(int rank) {
        return id >= FIRST_POD ? spec.name() : spec.name() + "-" + rank;
    }

    public int exitCode() {
        return state == JobState.FAILED ? 1 + (int) (id % 3) : 0;
    }

    /** Why the job waits or failed, in Slurm's words; empty if there is nothing to say. */
    public String reason(long now) {
        return switch (state) {
            case PENDING -> waitReason(now);
            case FAILED -> "NonZeroExitCode";
            case TIMEOUT -> "TimeLimit";
            case RUNNING, COMPLETED, CANCELLED -> "";
        };
    }

    /** Whether the other jobs of its faculty leave too little of that one's cards for it. */
    public boolean exceedsCardLimit(SitePlan site, Collection<Job> all) {
        return spec.gpus() > 0
                && Faculty.at(site).stream()
                        .filter(faculty -> faculty.cards() > 0 && faculty.includes(spec.tenant()))
                        .anyMatch(faculty -> spec.gpus()
                                        + all.stream()
                                                .filter(job -> job.state == JobState.RUNNING
                                                        && faculty.includes(job.spec.tenant()))
                                                .mapToLong(job -> job.spec.gpus())
                                                .sum()
                                > faculty.mostCards(site));
    }

    private String waitReason(long now) {
        if (held) {
            return "JobHeldUser";
        }
        if (!spec.queue().allows(spec.limitMinutes())) {
            return "PartitionTimeLimit";
        }
        if (eligible > now) {
            return plannedRun.role() == PlannedRun.Role.BACKGROUND
                    ? OWN_REASONS.get((int) (id % OWN_REASONS.size()))
                    : "";
        }
        return array == null ? "Resources" : "JobArrayTaskLimit";
    }

    Job running(long time, List<Slot> on) {
        return new Job(id, spec, plannedRun, JobState.RUNNING, false, submitted, eligible, time, 0, on, array);
    }

    Job finished(JobState outcome, long time) {
        return new Job(id, spec, plannedRun, outcome, false, submitted, eligible, started, time, slots, array);
    }

    Job withId(long other) {
        return new Job(other, spec, plannedRun, state, held, submitted, eligible, started, ended, slots, array);
    }

    Job withHeld(boolean hold) {
        return new Job(id, spec, plannedRun, state, hold, submitted, eligible, started, ended, slots, array);
    }

    Job withArray(ArrayPart part) {
        return new Job(id, spec, plannedRun, state, held, submitted, eligible, started, ended, slots, part);
    }

    Job asTask(long taskId, ArrayPart part) {
        return new Job(taskId, spec, plannedRun.once(), state, held, submitted, eligible, started, ended, slots, part);
    }
}
