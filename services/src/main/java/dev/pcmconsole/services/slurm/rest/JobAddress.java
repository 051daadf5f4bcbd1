package dev.pcmconsole.services.slurm.rest;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;

/**
 * How a write names a job. For one record of an array, the name must reach none of the others.
 *
 * @param onlyWaiting it goes to {@code DELETE jobs}, which can spare what has started
 */
record JobAddress(String id, boolean onlyWaiting) {
    /** From here on, {@code DELETE jobs} exists, and brackets in a path are refused. */
    private static final int FIRST_WITH_FILTER = 40;

    /**
     * In v0.0.38 a plain id stands for a whole array, so a task needs the form {@code 8_2}. In later versions a plain id
     * stands for one record, and some of them ignore the index in {@code 8_2}, so the plain id is safer. The exception is
     * the record that has the array's own id: cancelling that id ends the whole array.
     */
    static JobAddress of(Task job, List<Task> relatives, int version, boolean cancelling) throws SourceException {
        JobAddress bare = new JobAddress(job.id(), false);
        if (job.arrayId() == null
                || (version > 38 && !(cancelling && JobArrays.number(job).equals(job.id())))) {
            return bare;
        }
        boolean filtered = version >= FIRST_WITH_FILTER && JobArrays.isWaitingRow(job);
        if (JobArrays.isWaitingRow(job) && job.countAtLeast()) {
            // Slurm cut the list short, so only the array's id names these tasks. It must reach no other.
            if (relatives.stream().allMatch(other -> filtered && other.state() != TaskState.PENDING)) {
                return new JobAddress(job.id(), filtered);
            }
            throw SourceException.error(Message.of("slurmwrite.listCut", job.id()));
        }
        return version > 38 && !filtered && relatives.isEmpty()
                ? bare
                : new JobAddress(requireNonNull(job.arrayId()).replaceFirst("%\\d*]$", "]"), filtered);
    }
}
