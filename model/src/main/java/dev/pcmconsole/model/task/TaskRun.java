package dev.pcmconsole.model.task;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a job as accounting has it. A requeue begins another, with the same id. */
public record TaskRun(Task task, List<Step> steps) {
    /** Its batch script, or one {@code srun} in it. {@code state} is in the scheduler's word. */
    public record Step(
            String id,
            String name,
            @Nullable String state,
            @Nullable Long exitCode,
            @Nullable Long exitSignal,
            @Nullable Long elapsedSeconds,
            MeasuredUse measured) {}
}
