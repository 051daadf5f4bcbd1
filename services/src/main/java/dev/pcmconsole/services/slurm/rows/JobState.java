package dev.pcmconsole.services.slurm.rows;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.task.TaskState;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A job's state words. From v0.0.40 flags stand beside the base state; before that, a flag replaces it. */
record JobState(List<String> words) {
    private static final Set<String> WINDING_DOWN = Set.of("COMPLETING", "STAGE_OUT");

    TaskState state() {
        for (String word : words) {
            TaskState base = ofBase(word);
            if (base != null) {
                return base;
            }
        }
        return words.size() == 1 ? ofFlag(words.get(0)) : TaskState.UNKNOWN;
    }

    @Nullable
    String raw() {
        return Names.blankToNull(String.join("+", words));
    }

    /** The job has stopped running, and is still leaving its nodes. */
    boolean windingDown() {
        return !Collections.disjoint(WINDING_DOWN, words);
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
