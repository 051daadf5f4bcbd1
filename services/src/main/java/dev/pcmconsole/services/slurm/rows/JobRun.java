package dev.pcmconsole.services.slurm.rows;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.services.slurm.transport.RecordKind;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which run of a job Slurm has now. A requeue counts a restart at once, and sets a new submit time once the nodes are free. */
public record JobRun(String id, @Nullable Instant submitted, long restarts, boolean leaving) {
    /** Nothing if Slurm has no record of that id. */
    public static Optional<JobRun> read(Transport transport, String id) throws SourceException {
        RecordList<JobRun> runs = new RecordList<>(
                RecordKind.JOB,
                "job_id, submit_time, restart_cnt, job_state",
                job -> new JobRun(
                        job.requiredText("job_id"),
                        job.instant("submit_time"),
                        requireNonNullElse(job.number("restart_cnt"), 0L),
                        new JobState(job.words("job_state")).windingDown()),
                JobRun::id);
        return transport.readOne(runs, id)
                ? runs.rows().stream().filter(run -> run.id().equals(id)).findFirst()
                : Optional.empty();
    }
}
