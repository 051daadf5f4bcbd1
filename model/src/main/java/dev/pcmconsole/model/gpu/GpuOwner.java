package dev.pcmconsole.model.gpu;

import org.jspecify.annotations.Nullable;

/**
 * Who holds a card.
 *
 * @param id {@code namespace/pod}, or a job id
 * @param task the task's key, once the merge has found it
 * @param name the task's name if it is known, else the id
 */
public record GpuOwner(
        String id,
        boolean isJob,
        String name,
        @Nullable String tenant,
        @Nullable String task) {
    public static GpuOwner pod(@Nullable String namespace, String pod) {
        String id = namespace == null ? pod : namespace + "/" + pod;
        return new GpuOwner(id, false, id, namespace, null);
    }

    public static GpuOwner job(String jobId) {
        return new GpuOwner(jobId, true, jobId, null, null);
    }
}
