package dev.pcmconsole.model.gpu;

import org.jspecify.annotations.Nullable;

/**
 * Who holds a card.
 *
 * @param id {@code namespace/pod}, or a job id
 * @param name the name of its task or serving job if that is known, else the id
 * @param task the task's key, once the merge has found it
 * @param serving the serving job's key, likewise
 */
public record GpuOwner(
        String id,
        boolean isJob,
        String name,
        @Nullable String tenant,
        @Nullable String task,
        @Nullable String serving) {
    /** Pods that share a card, and that the exporter does not name. */
    public static final GpuOwner UNNAMED = new GpuOwner("?", false, "?", null, null);

    public GpuOwner(String id, boolean isJob, String name, @Nullable String tenant, @Nullable String task) {
        this(id, isJob, name, tenant, task, null);
    }

    public static GpuOwner pod(@Nullable String namespace, String pod) {
        String id = namespace == null ? pod : namespace + "/" + pod;
        return new GpuOwner(id, false, id, namespace, null);
    }

    public static GpuOwner job(String jobId) {
        return new GpuOwner(jobId, true, jobId, null, null);
    }
}
