package dev.pcmconsole.model.task;

import dev.pcmconsole.model.Buildable;
import org.jspecify.annotations.Nullable;

/**
 * What a task runs and where it writes. Environment values may be secrets, and are never kept.
 *
 * @param workload a cloud task's object, such as {@code apps/v1 Deployment}
 * @param dependency the jobs that it still waits for, as Slurm writes them: {@code afterok:4(unfulfilled)}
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
        @Nullable String workload,
        @Nullable String dependency) {
    public static final TaskSpec NONE = new TaskSpec(null, null, null, null, null, null, null, null, null);

    /** The constructor of release 0.1.0. New code uses the builder. */
    public TaskSpec(
            @Nullable String workDir,
            @Nullable String command,
            @Nullable String stdout,
            @Nullable String stderr,
            @Nullable String application,
            @Nullable String image,
            @Nullable String flavor,
            @Nullable String namespace,
            @Nullable String workload) {
        this(workDir, command, stdout, stderr, application, image, flavor, namespace, workload, null);
    }

    /** The kind of its object without the API version, such as {@code Deployment}. */
    public @Nullable String workloadKind() {
        return workload == null ? null : workload.substring(workload.lastIndexOf(' ') + 1);
    }
}
