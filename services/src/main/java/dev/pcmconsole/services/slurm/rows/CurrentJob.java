package dev.pcmconsole.services.slurm.rows;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.SourceException;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A row's job as Slurm has it at this moment.
 *
 * @param task null if Slurm has forgotten it, or has given its id to another job. For a whole array it is the record
 *     that says most about it: one that is not over, else one that was cancelled
 * @param relatives the other unfinished records that asking for its id brought: those of its array, or the other parts
 *     of a heterogeneous job
 */
public record CurrentJob(@Nullable Task task, List<Task> relatives) {
    public static CurrentJob read(Transport transport, Clock clock, Task row, Origin origin) throws SourceException {
        RecordList<Task> records = new JobMapper(origin.source(), clock).list();
        if (!transport.readOne(records, origin.ref())) {
            return new CurrentJob(null, List.of());
        }
        if (records.problem().isPresent()) {
            throw SourceException.error(records.problem().get());
        }
        List<Task> jobs = records.rows();
        Task same = JobArrays.isWhole(row)
                ? recordOfArray(row, jobs)
                : jobs.stream()
                        .filter(job ->
                                job.id().equals(origin.ref()) && Objects.equals(job.submitted(), row.submitted()))
                        .findFirst()
                        .orElse(null);
        return new CurrentJob(
                same,
                jobs.stream()
                        .filter(job -> !job.equals(same) && !job.state().finished())
                        .toList());
    }

    /** The job, if it is still what the row shows. A write to anything else would miss its target. */
    public Task sameAs(Task row) throws SourceException {
        if (task == null) {
            throw SourceException.error(Message.of("slurmwrite.otherJob", row.id()));
        }
        if (JobArrays.isWaitingRow(row)
                ? !JobArrays.isWaitingRow(task)
                : !JobArrays.isWhole(row) && !Objects.equals(row.arrayId(), task.arrayId())) {
            throw SourceException.error(Message.of("slurmwrite.arrayMoved"));
        }
        return task;
    }

    /** The job has ended, or is leaving its nodes. */
    public static boolean over(Task task) {
        String raw = task.rawState();
        return task.state().finished() || (raw != null && new JobState(List.of(raw.split("\\+"))).windingDown());
    }

    /** Before v0.0.40, a cancelled job that is still leaving its nodes shows only that it is leaving. */
    public static boolean cancelled(Task task) {
        return task.state() == TaskState.CANCELLED || (!task.state().finished() && over(task));
    }

    /** The tasks that were in this row of waiting tasks when it was listed, and now have records of their own. */
    public List<Task> splitFrom(Task row) {
        if (!JobArrays.isWaitingRow(row)) {
            return List.of();
        }
        ArrayPlace listed = ArrayPlace.of(row);
        return relatives.stream()
                .filter(job -> job.arrayId() != null && listed.includes(ArrayPlace.of(job)))
                .toList();
    }

    private static @Nullable Task recordOfArray(Task row, List<Task> jobs) {
        if (jobs.stream().noneMatch(job -> job.arrayId() != null && Objects.equals(job.submitted(), row.submitted()))) {
            return null;
        }
        return jobs.stream()
                .filter(job -> !over(job))
                .findFirst()
                .or(() -> jobs.stream().filter(CurrentJob::cancelled).findFirst())
                .orElse(jobs.get(0));
    }
}
