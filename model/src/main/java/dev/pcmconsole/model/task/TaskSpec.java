package dev.pcmconsole.model.task;

import dev.pcmconsole.model.Buildable;
import org.jspecify.annotations.Nullable;

/**
 * What a task runs and where it writes. Environment values may be secrets, and are never kept.
 *
 * @param workload a cloud task's object, such as {@code apps/v1 Deployment}
 */
@Buildable
public record TaskSpec(
        @Nullable String workDir,
        @Nullable String command,
        @Nullable String stdout,
        @Nullable String stderr,
        @Nullable String application,
        @Nullable String image,
        @Nullable String flavor,
        @Nullable String namespace,
        @Nullable String workload) {
    public static final TaskSpec NONE = new TaskSpec(null, null, null, null, null, null, null, null, null);
}
