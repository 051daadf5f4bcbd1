package dev.pcmconsole.services.slurm;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import java.util.Optional;

/** One of the changes to a job that exists: when it applies, and how to see that it was made. */
enum JobChange {
    CANCEL,
    HOLD,
    RELEASE;

    Optional<Message> refusal(Task task) {
        if (task.gone()) {
            return Optional.of(Message.of("slurm.jobGone", task.id()));
        }
        if (JobNow.over(task)) {
            return Optional.of(Message.of("slurmwrite.ended"));
        }
        return Optional.ofNullable(
                switch (this) {
                    case CANCEL -> null;
                    case HOLD ->
                        task.held()
                                ? Message.of("slurmwrite.alreadyHeld")
                                : task.state() == TaskState.PENDING ? null : Message.of("slurmwrite.notPending");
                    case RELEASE -> task.held() ? null : Message.of("slurmwrite.notHeld");
                });
    }

    /** Before v0.0.40, a cancelled job that is still leaving its nodes shows only that. */
    boolean shows(Task task) {
        return switch (this) {
            case CANCEL -> task.state() == TaskState.CANCELLED || (!task.state().finished() && JobNow.over(task));
            case HOLD -> task.held();
            case RELEASE -> !task.held() && task.state() != TaskState.CANCELLED;
        };
    }

    Message done(Task task) {
        String id = requireNonNullElse(task.arrayId(), task.id());
        return switch (this) {
            case CANCEL -> Message.of("slurmwrite.cancelled", id);
            case HOLD -> Message.of("slurmwrite.held", id);
            case RELEASE -> Message.of("slurmwrite.released", id);
        };
    }
}
