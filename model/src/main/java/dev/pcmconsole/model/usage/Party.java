package dev.pcmconsole.model.usage;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.task.Task;
import org.jspecify.annotations.Nullable;

/** Whom hours are counted for. A null stands for one that is not known, or for all that a sum has joined. */
public record Party(
        @Nullable ParticipantRef participant,
        @Nullable String tenant,
        @Nullable String user) {
    public static Party of(Task task) {
        return new Party(task.participant(), task.tenant(), task.user());
    }
}
