package dev.pcmconsole.services.slurm;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.source.SourceException;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A row's job as Slurm has it at this moment.
 *
 * @param task null if Slurm has forgotten it, or has given its id to another job
 * @param relatives the unfinished records of its array, if asking for its id brought them
 */
record JobNow(@Nullable Task task, List<Task> relatives) {
    static JobNow read(SlurmApi api, Clock clock, Task row, Origin origin) throws SourceException {
        RecordList<Task> records = new JobMapper(origin.source(), clock).list();
        Answer answer = api.get(records, "job", origin.ref());
        if (answer.hasError(SlurmError.UNKNOWN_JOB)) {
            return new JobNow(null, List.of());
        }
        if (!answer.succeeded() || !answer.listed()) {
            throw api.explain(answer);
        }
        if (records.problem().isPresent()) {
            throw SourceException.error(records.problem().get());
        }
        Task same = records.rows().stream()
                .filter(job -> job.id().equals(origin.ref()) && Objects.equals(job.submitted(), row.submitted()))
                .findFirst()
                .orElse(null);
        return new JobNow(
                same,
                records.rows().stream()
                        .filter(job ->
                                !job.id().equals(origin.ref()) && !job.state().finished())
                        .toList());
    }

    /** The job has ended, or is leaving its nodes. */
    static boolean over(Task task) {
        String raw = task.rawState();
        return task.state().finished() || (raw != null && new JobState(List.of(raw.split("\\+"))).windingDown());
    }

    static boolean waitingArray(Task task) {
        return task.arrayId() != null && task.arrayId().contains("[");
    }
}
