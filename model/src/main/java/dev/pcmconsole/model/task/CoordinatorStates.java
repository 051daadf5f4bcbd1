package dev.pcmconsole.model.task;

import dev.pcmconsole.model.Names;

/** Reads a status word of the coordinator, which also passes on the words of Slurm and Sugon back ends. */
public final class CoordinatorStates {
    private CoordinatorStates() {}

    public static TaskState of(String word) {
        return switch (Names.lower(word.strip())) {
            case "saved",
                    "issued",
                    "pending",
                    "waiting",
                    "deploying",
                    "waitstart",
                    "waitrestart",
                    "configuring",
                    "requeued",
                    "statq",
                    "stath",
                    "statw" -> TaskState.PENDING;
            case "running", "completing", "waitdelete", "waitpause", "statr" -> TaskState.RUNNING;
            case "suspended", "stats" -> TaskState.SUSPENDED;
            case "succeeded", "completed", "statc" -> TaskState.SUCCEEDED;
            case "failed",
                    "error",
                    "timeout",
                    "rejected",
                    "aborted",
                    "node_fail",
                    "boot_fail",
                    "deadline",
                    "out_of_memory",
                    "preempted" -> TaskState.FAILED;
            case "cancelled", "canceled", "stopped", "deleted" -> TaskState.CANCELLED;
            default -> TaskState.UNKNOWN;
        };
    }
}
