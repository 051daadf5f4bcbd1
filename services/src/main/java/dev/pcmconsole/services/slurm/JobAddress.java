package dev.pcmconsole.services.slurm;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;

/**
 * Names one record of an array in a write, so that it reaches no other.
 *
 * @param onlyWaiting it goes to {@code DELETE jobs}, which can spare what has started
 */
record JobAddress(String id, boolean onlyWaiting) {
    /** From here on, {@code DELETE jobs} exists, and brackets in a path are refused. */
    private static final int FIRST_WITH_FILTER = 40;

    /**
     * v0.0.38 takes any bare id for a whole array's, and obeys a task's index. Later versions take a bare id for one
     * record, except in a cancel of the array's own id. Some drop the index, which would leave the array's id: that of
     * the waiting tasks.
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
