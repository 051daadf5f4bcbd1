package dev.pcmconsole.services.slurm.rows;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskState;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A job's times. Slurm puts a forecast in {@code start_time} and a deadline in {@code end_time} until they happen. */
final class JobTimes {
    private JobTimes() {}

    static void fill(TaskBuilder task, Fields job, JobState words, Instant now) throws MalformedRecord {
        TaskState state = words.state();
        Instant start = job.instant("start_time");
        Instant end = job.instant("end_time");
        // v0.0.38 writes null for no limit.
        task.wallSeconds(job.at("time_limit").isNull() ? Limit.NONE : job.limit("time_limit", 60));
        switch (state) {
            case PENDING ->
                task.expectedStart(words.windingDown() ? null : start).elapsedSeconds(0L);
            case SUSPENDED -> task.started(start).elapsedSeconds(job.number("pre_sus_time"));
            case RUNNING -> {
                Instant from = countedFrom(job, start);
                boolean stopped = words.windingDown() && end != null && end.isBefore(now);
                task.started(start)
                        .elapsedFrom(stopped ? null : from)
                        .elapsedSeconds(stopped ? seconds(from, end) : null);
            }
            case UNKNOWN -> task.started(start == null || start.isAfter(now) ? null : start);
            case SUCCEEDED, FAILED, CANCELLED ->
                task.started(start).ended(end).elapsedSeconds(seconds(countedFrom(job, start), end));
        }
    }

    /** {@code suspend_time} is when the job last resumed, and {@code pre_sus_time} what it had run until then. */
    private static @Nullable Instant countedFrom(Fields job, @Nullable Instant start) throws MalformedRecord {
        Instant resumed = job.instant("suspend_time");
        return start == null || resumed == null
                ? start
                : resumed.minusSeconds(requireNonNullElse(job.number("pre_sus_time"), 0L));
    }

    private static @Nullable Long seconds(@Nullable Instant from, @Nullable Instant until) {
        return from == null || until == null
                ? null
                : Math.max(0, Duration.between(from, until).toSeconds());
    }
}
