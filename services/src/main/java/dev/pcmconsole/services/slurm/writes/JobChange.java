package dev.pcmconsole.services.slurm.writes;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.slurm.rows.CurrentJob;
import java.util.Optional;

/** One of the changes to a job that exists: when it applies, and how to see that it was made. */
enum JobChange {
    CANCEL,
    HOLD,
    RELEASE;

    Optional<Message> refusal(Task task) {
        Optional<Message> ended = ended(task);
        if (ended.isPresent()) {
            return ended;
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

    static Optional<Message> ended(Task task) {
        if (task.gone()) {
            return Optional.of(Message.of("slurm.jobGone", task.id()));
        }
        return CurrentJob.over(task) ? Optional.of(Message.of("slurmwrite.ended")) : Optional.empty();
    }

    /** The id as Slurm's own tools print it. */
    static String idOf(Task task) {
        return requireNonNullElse(task.arrayId(), task.id());
    }

    /** Whether the job is as this change would leave it. */
    boolean shows(Task task) {
        return switch (this) {
            case CANCEL -> CurrentJob.cancelled(task);
            case HOLD -> task.held();
            case RELEASE -> !task.held() && task.state() != TaskState.CANCELLED;
        };
    }

    Message done(Task task) {
        String id = idOf(task);
        return switch (this) {
            case CANCEL -> Message.of("slurmwrite.cancelled", id);
            case HOLD -> Message.of("slurmwrite.held", id);
            case RELEASE -> Message.of("slurmwrite.released", id);
        };
    }
}
