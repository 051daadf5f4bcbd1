package dev.pcmconsole.services.slurm.rows;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A job's state words. From v0.0.40 flags stand beside the base state; before that, a flag replaces it. */
record JobState(List<String> words) {
    private static final Set<String> WINDING_DOWN = Set.of("COMPLETING", "STAGE_OUT");

    TaskState state() {
        Optional<TaskState> base =
                words.stream().map(JobState::ofBase).filter(Objects::nonNull).findFirst();
        return base.orElse(words.size() == 1 ? ofFlag(words.get(0)) : TaskState.UNKNOWN);
    }

    @Nullable
    String raw() {
        return Names.blankToNull(String.join("+", words));
    }

    /** The job has stopped running, and is still leaving its nodes. */
    boolean windingDown() {
        return words.stream().anyMatch(WINDING_DOWN::contains);
    }

    private static @Nullable TaskState ofBase(String word) {
        return switch (word) {
            case "PENDING" -> TaskState.PENDING;
            case "RUNNING" -> TaskState.RUNNING;
            case "SUSPENDED" -> TaskState.SUSPENDED;
            case "COMPLETED" -> TaskState.SUCCEEDED;
            case "CANCELLED" -> TaskState.CANCELLED;
            case "FAILED", "TIMEOUT", "NODE_FAIL", "PREEMPTED", "BOOT_FAIL", "DEADLINE", "OUT_OF_MEMORY" ->
                TaskState.FAILED;
            default -> null;
        };
    }

    /** A flag on its own still tells whether the job has nodes or waits for them. */
    private static TaskState ofFlag(String word) {
        return switch (word) {
            case "COMPLETING", "CONFIGURING", "POWER_UP_NODE", "RESIZING", "SIGNALING", "STAGE_OUT" ->
                TaskState.RUNNING;
            case "STOPPED" -> TaskState.SUSPENDED;
            case "REQUEUED", "REQUEUE_HOLD", "REQUEUE_FED", "SPECIAL_EXIT", "RESV_DEL_HOLD" -> TaskState.PENDING;
            default -> TaskState.UNKNOWN;
        };
    }
}
