package dev.pcmconsole.services.backend;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whether one kind of write can be made to one thing, and through which source. It is fixed once made. */
public sealed interface Offer {
    String label();

    @Nullable
    ParticipantRef participant();

    /** How many things it stands for: 1, or the tasks in a row of a job array. */
    long count();

    default Optional<Message> refusal() {
        return this instanceof Refused refused ? Optional.of(refused.reason()) : Optional.empty();
    }

    /**
     * The order in which to send. Ending a running task lets a waiting one start, so waiting work goes first, and the
     * rows of arrays before all else: a task that starts leaves its row.
     */
    static Comparator<Offer> waitingFirst() {
        return Comparator.comparingInt(offer -> {
            if (offer instanceof Ready ready
                    && ready.target().row() instanceof Task task
                    && task.state() == TaskState.PENDING) {
                return task.arrayId() == null ? 1 : 0;
            }
            return 2;
        });
    }

    /** {@code warning} is what the operator must know before confirming. */
    record Ready(Target target, SourceId source, @Nullable Message warning) implements Offer {
        @Override
        public String label() {
            return target.label();
        }

        @Override
        public @Nullable ParticipantRef participant() {
            return target.participant();
        }

        @Override
        public long count() {
            return Target.countOf(target.row());
        }
    }

    record Refused(String label, @Nullable ParticipantRef participant, Message reason, long count) implements Offer {
        public Refused(String label, @Nullable ParticipantRef participant, Message reason) {
            this(label, participant, reason, 1);
        }
    }
}
