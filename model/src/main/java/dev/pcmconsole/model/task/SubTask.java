package dev.pcmconsole.model.task;

import dev.pcmconsole.model.ParticipantRef;
import org.jspecify.annotations.Nullable;

/** The part of a coordinator's task that runs on one cluster. */
public record SubTask(
        ParticipantRef participant,
        TaskState state,
        @Nullable String rawState,
        @Nullable String remark) {}
