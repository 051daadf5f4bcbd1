package dev.pcmconsole.services.slurm.commands;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.hostlist.Range;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** How scancel and scontrol name a job. To them an array's plain id stands for all its tasks. */
final class JobAddress {
    /** An argument holds 128 KiB at most. */
    private static final int MOST_NAMED = 10_000;

    private JobAddress() {}

    /**
     * A name that reaches none of the job's relatives.
     *
     * @param onlyWaiting the command itself spares the tasks that have started
     */
    static String of(Task job, List<Task> relatives, boolean onlyWaiting) throws SourceException {
        if (!JobArrays.isWaitingRow(job)) {
            return job.arrayId() == null ? job.id() : job.arrayId();
        }
        String list = requireNonNull(job.arrayId()).replaceAll("^.*\\[|(%\\d*)?]$", "");
        // Slurm prints a step, as in 1-19:2, but takes none.
        List<Range> ranges = Range.parse(list);
        if (!job.countAtLeast()
                && ranges.size()
                                + Range.total(ranges.stream()
                                        .filter(range -> range.step() > 1)
                                        .toList())
                        <= MOST_NAMED) {
            return ranges.stream().flatMap(JobAddress::items).collect(joining(",", JobArrays.number(job) + "_[", "]"));
        }
        if (relatives.stream().allMatch(other -> onlyWaiting && other.state() != TaskState.PENDING)) {
            return JobArrays.number(job);
        }
        throw SourceException.error(Message.of("slurmwrite.listCut", job.id()));
    }

    private static Stream<String> items(Range range) {
        return range.step() == 1 && range.last() > range.first()
                ? Stream.of(range.first() + "-" + range.last())
                : LongStream.iterate(range.first(), index -> index <= range.last(), index -> index + range.step())
                        .mapToObj(Long::toString);
    }
}
