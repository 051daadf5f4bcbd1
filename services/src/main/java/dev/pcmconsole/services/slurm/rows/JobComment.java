package dev.pcmconsole.services.slurm.rows;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.services.slurm.transport.RecordKind;

/** A job's id with its comment, which a task's row does not keep. */
public record JobComment(String id, String comment) {
    public static RecordList<JobComment> list() {
        return new RecordList<>(
                RecordKind.JOB,
                "job_id, comment",
                job -> new JobComment(job.requiredText("job_id"), requireNonNullElse(job.text("comment"), "")),
                JobComment::id);
    }
}
