package dev.pcmconsole.services.slurm.rows;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.hostlist.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record's place in a job array. All tasks that have not started share one record.
 *
 * @param index the task's number, or null for the shared record
 * @param waiting the shared record's tasks, such as {@code 1-19:3%2}
 */
record ArrayPlace(
        long arrayJob, @Nullable Long index, @Nullable String waiting) {
    private static final String CUT = "...";

    static @Nullable ArrayPlace of(Fields job) throws MalformedRecord {
        Long arrayJob = job.number("array_job_id");
        Long index = job.number("array_task_id");
        String waiting = job.text("array_task_string");
        if (arrayJob == null || arrayJob == 0 || (index == null && waiting == null)) {
            return null;
        }
        return new ArrayPlace(arrayJob, waiting == null ? index : null, waiting);
    }

    /** The place of a row that has one. */
    static ArrayPlace of(Task task) {
        String[] parts = requireNonNull(task.arrayId()).split("_", 2);
        long arrayJob = Long.parseLong(parts[0]);
        return JobArrays.isWaitingRow(task)
                ? new ArrayPlace(arrayJob, null, parts[1].substring(1, parts[1].length() - 1))
                : new ArrayPlace(arrayJob, Long.valueOf(parts[1]), null);
    }

    /** Whether these waiting tasks include that one. A list that was cut short may hold any index past its end. */
    boolean includes(ArrayPlace task) {
        Long wanted = task.index;
        return wanted != null
                && (ranges().stream().anyMatch(range -> range.contains(wanted))
                        || (countAtLeast() && ranges().stream().allMatch(range -> range.last() < wanted)));
    }

    /** As squeue prints it. */
    String id() {
        return arrayJob + "_" + (waiting == null ? String.valueOf(index) : "[" + waiting + "]");
    }

    long count() {
        return Math.max(1, Range.total(ranges()));
    }

    boolean countAtLeast() {
        return waiting != null && (waiting.contains(CUT) || ranges().isEmpty());
    }

    private List<Range> ranges() {
        if (waiting == null) {
            return List.of();
        }
        int cut = waiting.indexOf(CUT);
        // The cut may fall within a number, so the item before it is not counted.
        return Range.parse(
                cut < 0 ? waiting.replaceFirst("%\\d*$", "") : waiting.substring(0, waiting.lastIndexOf(',', cut) + 1));
    }
}
