package dev.pcmconsole.services.slurm;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;

/** Names one record of an array in a write, so that it reaches no other. */
final class JobAddress {
    private JobAddress() {}

    /**
     * v0.0.38 takes any bare id for a whole array's, and obeys a task's index. Later versions take a bare id for one
     * record, and some drop the index, which would leave the array's id: that of the waiting tasks.
     */
    static String of(Task job, List<Task> relatives, int version, boolean cancelling) throws SourceException {
        String place = job.arrayId();
        if (place == null) {
            return job.id();
        }
        boolean hasArraysId = place.startsWith(job.id() + "_");
        if (version > 38 && !(hasArraysId && cancelling)) {
            return job.id();
        }
        if (JobNow.waitingArray(job) && job.countAtLeast()) {
            if (relatives.isEmpty()) {
                return job.id();
            }
            throw SourceException.error(Message.of("slurmwrite.listCut", job.id()));
        }
        return version > 38 && relatives.isEmpty() ? job.id() : place.replaceFirst("%\\d*]$", "]");
    }
}
